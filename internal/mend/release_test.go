package mend

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/symbolic"
)

const releasable = `package main

import ctrl "sigs.k8s.io/controller-runtime"

var options = ctrl.Options{LeaderElection: true}
`

// safeSite returns a site for the options in releasable, with nothing in the way of release.
func safeSite(pkg *program.Package) *election.Site {
	graph := &symbolic.Graph{}
	graph.Add(symbolic.Term{Kind: symbolic.Unset})
	site := &election.Site{
		Library:   election.Library{Module: "controller-runtime", StopsWork: true},
		Entry:     &election.Entry{IsMain: true, Graph: graph},
		Literal:   pkg.Files[0].Position(strings.Index(releasable, "ctrl.Options")),
		Shutdowns: []election.Shutdown{{Call: "Start", Trigger: election.OnSignal, Complete: true}},
	}
	site.Library.Fields[election.Enabled], site.Library.Fields[election.Release] = "LeaderElection", "LeaderElectionReleaseOnCancel"
	return site
}

func TestRelease(t *testing.T) {
	pkg := sourcetest.Package(t, releasable, ".")
	fix, whyNot := Release(pkg, safeSite(pkg))
	if fix == nil {
		t.Fatal(whyNot)
	}
	want := strings.Replace(releasable, "true", "true, LeaderElectionReleaseOnCancel: true", 1)
	if got := string(applied([]*Fix{fix})[fix.File]); got != want || whyNot != "" {
		t.Errorf("got %q and\n%s", whyNot, got)
	}
}

func TestEachRefusalSaysWhy(t *testing.T) {
	at := place.Position{Name: "gc.go", Line: 12}
	action := &election.Action{Name: "Sweep", Place: place.Place{Pos: at}}
	// One shutdown with an obstacle is enough, so these add a second.
	ending := func(spoil func(*election.Shutdown)) func(*election.Site) {
		return func(s *election.Site) {
			s.Shutdowns = append(s.Shutdowns, s.Shutdowns[0])
			spoil(&s.Shutdowns[1])
		}
	}
	for want, spoil := range map[string]func(*election.Site){
		"only from v0.9.0":         func(s *election.Site) { s.Library.StopsWork, s.Library.StopsWorkSince = false, "v0.9.0" },
		"stops the work":           func(s *election.Site) { s.Library.StopsWork = false },
		"already decides":          func(s *election.Site) { s.Settings[election.Release].Pos = at },
		"graceful shutdown":        func(s *election.Site) { s.GracefulTimeout.Pos = at },
		"callers":                  func(s *election.Site) { s.Entry.IsMain = false },
		"where the manager is":     func(s *election.Site) { s.Shutdowns = nil },
		"one struct literal":       func(s *election.Site) { s.Literal = place.Position{} },
		"another package":          func(s *election.Site) { s.Literal = at },
		"more than one":            func(s *election.Site) { s.SharesOptions = true },
		"does not stop Start":      ending(func(s *election.Shutdown) { s.Trigger = election.NotOnSignal }),
		"that SIGTERM stops":       ending(func(s *election.Shutdown) { s.Trigger = election.UnknownTrigger }),
		"that the process ends":    ending(func(s *election.Shutdown) { s.Complete = false }),
		"can exit before":          ending(func(s *election.Shutdown) { s.EarlyExit = action }),
		"Sweep (gc.go:12) writes":  ending(func(s *election.Shutdown) { s.Write = action }),
		"has not read, runs after": ending(func(s *election.Shutdown) { s.Unread = action }),
		"keep the process alive":   ending(func(s *election.Shutdown) { s.Lingers = action }),
		"too large":                ending(func(s *election.Shutdown) { s.Outlives = &election.Outliving{} }),
		"(gc.go:12) calls code":    ending(func(s *election.Shutdown) { s.Outlives = &election.Outliving{Start: at} }),
		"can outlive the manager":  ending(func(s *election.Shutdown) { s.Outlives = &election.Outliving{Start: at, Certain: true} }),
	} {
		pkg := sourcetest.Package(t, releasable, ".")
		site := safeSite(pkg)
		spoil(site)
		if fix, whyNot := Release(pkg, site); fix != nil || !strings.Contains(whyNot, want) {
			t.Errorf("got fix %v because %q, want none because of %q", fix, whyNot, want)
		}
	}
}

func TestNoFixWithAFileMissing(t *testing.T) {
	pkg := sourcetest.Package(t, releasable, ".")
	pkg.Incomplete = true
	if fix, whyNot := Release(pkg, safeSite(pkg)); fix != nil || !strings.Contains(whyNot, "could not be read") {
		t.Errorf("got fix %v because %q", fix, whyNot)
	}
}
