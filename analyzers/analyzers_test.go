package analyzers_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/lelint/lelint/analyzers"
)

func TestValuesCrossPackagesAsFacts(t *testing.T) {
	all, err := analyzers.New(analyzers.Config{Enable: []string{"lockname"}})
	if err != nil || len(all) != 1 {
		t.Fatalf("got %v, %v", all, err)
	}
	analysistest.Run(t, analysistest.TestData(), all[0], "./...")
}

func TestNewRefusesAnUnknownRule(t *testing.T) {
	if _, err := analyzers.New(analyzers.Config{Disable: []string{"lockid"}}); err == nil {
		t.Error("got no error")
	}
}
