package plugin

import (
	"slices"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"
)

func TestSettings(t *testing.T) {
	construct, err := register.GetPlugin("lelint")
	if err != nil {
		t.Fatal(err)
	}
	has := func(settings any, rule string) bool {
		linter, err := construct(settings)
		if err != nil {
			t.Fatal(err)
		}
		all, _ := linter.BuildAnalyzers()
		if err := analysis.Validate(all); err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(all, func(a *analysis.Analyzer) bool { return a.Name == rule })
	}
	if !has(nil, "missingflag") || has(nil, "leaserbac") || has(map[string]any{"disable": []any{"missingflag"}}, "missingflag") {
		t.Error("want every rule on Go source, less those that are disabled")
	}
	if _, err := construct(map[string]any{"disabled": nil}); err == nil || !strings.Contains(err.Error(), "the valid ones are enable, disable") {
		t.Errorf("an unknown key: got %v", err)
	}
}
