package report

import (
	"slices"
	"testing"
)

func TestAdded(t *testing.T) {
	old := Finding{Rule: "lostlease", Severity: "error", File: "main.go", Line: 9, Source: "\tmgr.Start(ctx)", Message: "Start (main.go:9) fails in 15s"}
	with := func(change func(*Finding)) Finding {
		f := old
		change(&f)
		return f
	}
	moved := with(func(f *Finding) { f.Line, f.Message = 30, "Start (main.go:30) fails in 15s" })
	elsewhere := with(func(f *Finding) {
		f.File, f.Source, f.Message = "app/run.go", "m.Start(c)", "Start (app/run.go:3) fails in 15s (see app/a.go:1); no automatic fix: no"
	})
	retimed := with(func(f *Finding) { f.Message = "Start (main.go:9) fails in 20s" })
	otherRule := with(func(f *Finding) { f.Rule = "identity" })
	otherFault := with(func(f *Finding) { f.Source, f.Message = "elector.Run(ctx)", "Run fails" })
	for name, c := range map[string]struct{ now, want []Finding }{
		"moved":         {[]Finding{moved}, nil},
		"in a new file": {[]Finding{elsewhere}, nil},
		"retimed":       {[]Finding{retimed}, nil},
		"copied":        {[]Finding{elsewhere, moved}, []Finding{elsewhere}},
		"another rule":  {[]Finding{otherRule}, []Finding{otherRule}},
		"another fault": {[]Finding{otherFault}, []Finding{otherFault}},
	} {
		if got := Added([]Finding{old}, c.now); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestRenamingMakesNoFindingNew(t *testing.T) {
	old := Finding{Rule: "missingflag", File: "main.go", Source: `ID: "a",`, Message: `the lock name ("a") is fixed`}
	renamed := Finding{Rule: "missingflag", File: "cmd/main.go", Source: `ID: "b",`, Message: `the lock name ("b") is fixed`}
	if got := Added([]Finding{old}, []Finding{renamed}); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
	if got := Added([]Finding{old}, []Finding{renamed, old}); !slices.Equal(got, []Finding{renamed}) {
		t.Errorf("beside the old one, got %+v", got)
	}
}

func TestUncheckedPlacesMayMove(t *testing.T) {
	old, moved, other := Unchecked{File: "a.yaml", Reason: "remote"}, Unchecked{File: "b/a.yaml", Reason: "remote"}, Unchecked{File: "a.yaml", Reason: "broken"}
	if got := AddedUnchecked([]Unchecked{old}, []Unchecked{moved, other}); !slices.Equal(got, []Unchecked{other}) {
		t.Errorf("got %+v", got)
	}
}
