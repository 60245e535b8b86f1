package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

// managed returns the site of a command that runs code once it has ctx, mgr and its client c.
func managed(t *testing.T, decls, code string) *election.Site {
	t.Helper()
	return enginetest.Site(t, enginetest.Main(decls, `
		ctx := ctrl.SetupSignalHandler()
		mgr, _ := ctrl.NewManager(nil, ctrl.Options{LeaderElection: true})
		c := mgr.GetClient()
		`+code))
}

func TestRunnables(t *testing.T) {
	const decls = `
		type plain struct{}
		func (plain) Start(context.Context) error { return nil }
		type choosy struct{ plain; needs bool }
		func (c *choosy) NeedLeaderElection() bool { return c.needs }
		type embedding struct{ lib.Base }
		func (embedding) Start(context.Context) error { return nil }`
	for _, c := range []struct {
		expr, typ  string
		leaderOnly election.Answer
		own        bool
	}{
		{"plain{}", "plain", election.Yes, true},
		{"&choosy{}", "choosy", election.No, true},
		{"&choosy{needs: true}", "choosy", election.Yes, true},
		{"&choosy{needs: lib.Open()}", "choosy", election.Unsure, true},
		{"embedding{}", "embedding", election.Unsure, true},
		{"manager.RunnableFunc(plain{}.Start)", "RunnableFunc", election.Yes, true},
		{"lib.Server()", "", election.Unsure, false},
	} {
		site := managed(t, decls, "mgr.Add("+c.expr+")")
		if len(site.Runnables) != 1 {
			t.Fatalf("%s: got %+v", c.expr, site.Runnables)
		}
		got := site.Runnables[0]
		if runs := got.Goroutine >= 0 && site.Entry.Goroutines[got.Goroutine].Managed; got.Type != c.typ || got.LeaderOnly != c.leaderOnly || runs != c.own {
			t.Errorf("got %+v, want %+v", got, c)
		}
	}
}

// starter describes the goroutine at an index, and those that started it.
func starter(entry *election.Entry, i int) string {
	if i < 0 {
		return "main"
	}
	g := entry.Goroutines[i]
	switch parent := starter(entry, g.Parent); {
	case g.Managed:
		return parent + " > managed"
	case g.Via != "":
		return parent + " > " + g.Via
	default:
		return parent + " > go"
	}
}

func TestGoroutinesAndWrites(t *testing.T) {
	for _, c := range []struct {
		code       string
		goroutines int
		writes     []string
	}{
		{`c.Get(ctx, lib.Key(), nil); lib.Create(ctx)`, 0, nil},
		{`c.Create(ctx, nil); c.Status().Update(ctx, nil)`, 0, []string{"Create in main", "Update in main"}},
		{`go c.Delete(ctx, nil)`, 1, []string{"Delete in main > go"}},
		{`for n := 0; lib.Open(); n++ { c.Patch(ctx, nil, nil); go func() {}() }`, 1, []string{"Patch in main, repeatedly"}},
		{`time.AfterFunc(0, func() { c.Delete(ctx, nil) })`, 1, []string{"Delete in main > time.AfterFunc"}},
		{`mgr.Add(manager.RunnableFunc(func(context.Context) error { go c.Delete(ctx, nil); return c.Create(ctx, nil) }))`, 2,
			[]string{"Delete in main > managed > go", "Create in main > managed"}},
		{`if false { go c.Delete(ctx, nil) }`, 0, nil},
	} {
		entry := managed(t, "", c.code).Entry
		var writes []string
		for _, write := range entry.Writes {
			text := write.Name + " in " + starter(entry, write.Goroutine)
			if write.Repeats {
				text += ", repeatedly"
			}
			writes = append(writes, text)
		}
		if len(entry.Goroutines) != c.goroutines || !slices.Equal(writes, c.writes) {
			t.Errorf("%s: got %d goroutines and %q, want %d and %q", c.code, len(entry.Goroutines), writes, c.goroutines, c.writes)
		}
	}
}

// facts lists what is set in the only shutdown of a site.
func facts(t *testing.T, site *election.Site) string {
	t.Helper()
	if len(site.Shutdowns) != 1 {
		t.Fatalf("got %d shutdowns", len(site.Shutdowns))
	}
	s := site.Shutdowns[0]
	var all []string
	for name, set := range map[string]bool{
		"awaited": s.Awaited, "complete": s.Complete, "exits-early": s.EarlyExit != nil, "lingers": s.Lingers != nil, "lives-on": s.Survival != nil,
		"one-shot": s.OneShot, "outlived": s.Outlives != nil, "unread": s.Unread != nil, "writes": s.Write != nil,
	} {
		if set {
			all = append(all, name)
		}
	}
	slices.Sort(all)
	return fmt.Sprint(all)
}

func TestHowAManagerEnds(t *testing.T) {
	for code, want := range map[string]string{
		`c.Create(ctx, nil); mgr.Start(ctx); log.Print()`:              "[awaited complete]",
		`defer c.Delete(ctx, nil); mgr.Start(ctx)`:                     "[awaited complete writes]",
		`defer c.Delete(ctx, nil); mgr.Start(ctx); os.Exit(0)`:         "[awaited complete]",
		`if lib.Open() { mgr.Start(ctx) } else { c.Delete(ctx, nil) }`: "[awaited complete]",
		`mgr.Start(ctx); lib.Clean()`:                                  "[awaited complete unread]",
		`mgr.Start(ctx); time.Sleep(time.Minute)`:                      "[awaited complete lingers]",
		`go func() { for { c.Update(ctx, nil) } }(); mgr.Start(ctx)`:   "[awaited complete outlived]",
		`go func() { <-ctx.Done(); os.Exit(0) }(); mgr.Start(ctx)`:     "[awaited complete exits-early]",
		`go mgr.Start(ctx); <-ctx.Done()`:                              "[exits-early lives-on]",
	} {
		if got := facts(t, managed(t, "", code)); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestHowAnElectorEnds(t *testing.T) {
	for _, c := range []struct{ started, stopped, after, want string }{
		{"lib.Work()", "os.Exit(1)", "lib.Clean()", "[awaited complete]"},
		{"lib.Work()", "log.Print()", "select {}", "[awaited lingers lives-on]"},
		{"lib.Work(leading)", "log.Print()", "select {}", "[awaited lingers lives-on]"},
		{"lib.Work(); cancel()", "", "", "[awaited complete one-shot]"},
		{"if lib.Open() { cancel() }", "", "", "[awaited complete]"},
	} {
		site := enginetest.Site(t, enginetest.Main("", `
			ctx, cancel := context.WithCancel(ctrl.SetupSignalHandler())
			leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Callbacks: leaderelection.LeaderCallbacks{
				OnStartedLeading: func(leading context.Context) { `+c.started+` },
				OnStoppedLeading: func() { `+c.stopped+` },
			}})
			`+c.after))
		if got := facts(t, site); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
