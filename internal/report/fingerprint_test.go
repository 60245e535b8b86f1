package report

import (
	"slices"
	"testing"
)

func TestFingerprintSurvivesOtherChanges(t *testing.T) {
	original := marking("\tID: name,", "ID")
	moved := marking("\t\tID:     name,", "ID")
	moved.Line, moved.Message = 90, "see a.go:88"
	added := marking("\tNamespace: name,", "Namespace")

	before, after := fingerprints([]Finding{original})[0], fingerprints([]Finding{added, moved})[1]
	if before != after {
		t.Errorf("%s became %s", before, after)
	}
}

func TestFingerprintsTellFindingsApart(t *testing.T) {
	base := marking("a, b", "a")
	otherRule, otherFile := base, base
	otherRule.Rule, otherFile.File = "other", "other.go"

	// The first four differ by their hashes, whatever else is reported.
	var prints []string
	for _, f := range []Finding{otherRule, otherFile, marking("a, b", "b"), marking("a, c", "a")} {
		prints = append(prints, fingerprints([]Finding{f})...)
	}
	prints = append(prints, fingerprints([]Finding{base, base})...)
	if len(slices.Compact(slices.Sorted(slices.Values(prints)))) != len(prints) {
		t.Errorf("duplicates in %q", prints)
	}
}
