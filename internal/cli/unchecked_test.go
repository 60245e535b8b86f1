package cli

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/report"
)

func TestUncheckedListsWhatWasPassedOver(t *testing.T) {
	dir := files{
		"main.go":                   scaffold,
		"half/half.go":              "package half\nfunc",
		"config/kustomization.yaml": "resources:\n- missing.yaml\n- manager.yaml\n",
		"config/manager.yaml":       "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: op}\n",
	}.write(t)
	var got struct{ Unchecked []report.Unchecked }
	must(t, json.Unmarshal([]byte(lelint(dir, "-format", "json").stdout), &got))
	var listed []string
	for _, entry := range got.Unchecked {
		if entry.Reason != "" {
			listed = append(listed, entry.File)
		}
	}
	if want := []string{"half/half.go", "config/kustomization.yaml"}; !slices.Equal(listed, want) {
		t.Errorf("got %+v, want %v", got.Unchecked, want)
	}
}

func TestUncheckedShowsInEveryFormat(t *testing.T) {
	dir := files{"main.go": scaffold, "deploy/op.yaml": "apiVersion: apps/v1\nkind: Deployment\nspec:\n\treplicas: 2\n"}.write(t)
	for format, want := range map[string]string{
		"github": "::warning file=deploy/op.yaml,line=4,title=lelint did not judge::deploy/op.yaml:4: skipped: invalid YAML",
		"sarif":  `"uri": "deploy/op.yaml"`,
		"json":   `"file": "deploy/op.yaml"`,
	} {
		if got := lelint(dir, "-format", format); !strings.Contains(got.stdout, want) || !strings.Contains(got.stderr, "; 1 place not judged") {
			t.Errorf("%s: got %+v", format, got)
		}
	}
}

func TestStrictFailsOnlyWhatWasNotJudged(t *testing.T) {
	clean := files{"main.go": scaffold}
	if got := lelint(clean.write(t), "-strict", "-fail-on", "error"); got.status != exitClean {
		t.Errorf("got %+v", got)
	}
	clean["deploy/op.yaml"] = "apiVersion: apps/v1\nkind: Deployment\nspec:\n\treplicas: 2\n"
	dir := clean.write(t)
	if lax, strict := lelint(dir, "-fail-on", "error"), lelint(dir, "-strict", "-fail-on", "error"); lax.status != exitClean || strict.status != exitFailed {
		t.Errorf("got %+v and %+v", lax, strict)
	}
}
