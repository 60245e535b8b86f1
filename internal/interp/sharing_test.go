package interp_test

import (
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/trace"
)

func TestEscape(t *testing.T) {
	const decls = `type box struct { A, B int; P *int }`
	checkAll(t, []command{
		{"a copy exposes nothing", decls, `b := box{A: 1}; lib.Keep(b, b.A); lib.Probe(b.A, "1")`},
		{"a pointer exposes from then on", "", `x := 1; lib.Probe(x, "1"); lib.Keep(&x); lib.Probe(x, "?")`},
		{"a later store does not help", "", `x := 1; lib.Keep(&x); x = 2; lib.Do(); lib.Probe(x, "?")`},
		{"a field exposes no other", decls, `b := box{A: 1, B: 2}; lib.Keep(&b.A); lib.Probe(b.A, "?"); lib.Probe(b.B, "2")`},
		{"all that it can reach", decls, `x := 1; lib.Keep([]any{map[int]box{0: {P: &x}}}); lib.Probe(x, "?")`},
		{"what is stored in exposed memory", decls, `x, b := 1, box{}; lib.Keep(&b); b.P = &x; lib.Do(); lib.Probe(x, "?")`},
		{"slices and maps", "", `s, m := []int{1}, map[int]int{}; lib.Keep(s, m); lib.Probe(s[0], "?"); lib.Probe(m[0], "?")`},
		{"only on the path where it happens", "", `x := 1; if lib.Open() { lib.Keep(&x) } else { lib.Probe(x, "1") }; lib.Probe(x, "?")`},
		{"in a later round of a loop", "", `x := 1; for lib.Open() { lib.Probe(x, "?"); lib.Keep(&x) }`},
		{"through a channel", "", `x, c := 1, make(chan *int, 1); c <- &x; *<-c = 2; lib.Probe(x, "maybe 2")`},
		{"a callback exposes what it stores to", "", `x, y := 1, 1; lib.Keep(func() { x = y + 1 }); lib.Probe(x, "maybe 1|2"); lib.Probe(y, "1")`},
		{"a callback may run again", "", `n := 0; lib.Keep(func() { lib.Probe(n, "?"); n++ })`},
		{"a callback's result escapes", "", `x := 1; lib.Keep(func() *int { return &x }); lib.Probe(x, "?")`},
		{"a method may change a hidden field", `type counter struct{ n int }; func (c *counter) Add() { c.n++ }`,
			`c := &counter{}; lib.Keep(c); lib.Probe(c.n, "?")`},
	})
}

func TestThreads(t *testing.T) {
	checkAll(t, []command{
		{"it sees what came before", "", `x := 1; go func() { lib.Probe(x, "1") }()`},
		{"its arguments are evaluated at once", "", `x := 1; go func(n int) { lib.Probe(n, "1") }(x); x = 2`},
		{"it may not have run yet", "", `x, y := 1, 1; go func() { x = 2 }(); lib.Probe(x, "maybe 1|2"); lib.Probe(y, "1")`},
		{"it may run after a later store", "", `x := 1; go func() { lib.Probe(x, "maybe 1|2") }(); x = 2`},
		{"it may run after a later thread", "", `x := 1; go func() { lib.Probe(x, "maybe 1|2") }(); go func() { x = 2 }()`},
		{"it may overwrite a later store", "", `x := 1; go func() { x = 2 }(); x = 3; lib.Probe(x, "maybe 2|3")`},
		{"a later store may change its path", "", `on, x := false, 1; go func() { if on { x = 2 } }(); on = true; lib.Probe(x, "maybe 1|2")`},
		{"a store on the other arm is no race", "", `x := 1; if lib.Open() { go func() { lib.Probe(x, "1") }() } else { x = 2 }`},
		{"it does not hold up its parent", "", `x := 1; go func() { x = 2; select {} }(); lib.Probe(x, "maybe 1|2")`},
	})
}

func TestPackageVariables(t *testing.T) {
	checkAll(t, []command{
		{"in the order of their dependencies", `var a = b + 1; var b, c = pair(); func pair() (int, int) { return 1, 5 }`, `lib.Probe(a, "2"); lib.Probe(c, "5")`},
		{"init functions run in order", `var s = "v"; func init() { s += "1" }; func init() { add() }; func add() { s += "2" }`, `lib.Probe(s, "v12")`},
		{"another initializer stores to it", `var n int; var _ = set(); func set() bool { n = 3; return true }`, `lib.Probe(n, "3")`},
		{"it is initialised before main, however late it is read", `var a = 1; var b = a`, `a = 2; lib.Probe(b, "1")`},
		{"a first use on one path only", `var n = 1`, `if lib.Open() { n++ }; lib.Probe(n, "1|2")`},
		{"a function that nothing calls changes nothing", `var n = 1; func unused() { n = 2 }`, `lib.Do(); lib.Probe(n, "1")`},
		{"init lets it escape", `var n = 1; func init() { lib.Keep(&n) }`, `lib.Probe(n, "?")`},
		{"a callback stores to it", `var n = 1; func set() { n = 2 }`, `lib.Keep(set); lib.Probe(n, "maybe 1|2")`},
		{"init stores through an alias", `var n = 1; var p = &n; func init() { *p = 2 }`, `lib.Probe(n, "maybe 2")`},
	})
}

func TestABlankImportFillsARegistry(t *testing.T) {
	check(t, `
-- main.go --
package main
import ( "example.org/lib"; "example.com/shop/registry"; _ "example.com/shop/plugin" )
func main() { lib.Probe(registry.All["plugin"](), "7"); lib.Probe(registry.All["unused"] == nil, "true") }
-- registry/registry.go --
package registry
var All = map[string]func() int{}
func Add(name string, f func() int) { All[name] = f }
-- plugin/plugin.go --
package plugin
import "example.com/shop/registry"
func init() { registry.Add("plugin", func() int { return 7 }) }
-- unused/unused.go --
package unused
import "example.com/shop/registry"
func init() { registry.Add("unused", func() int { return 8 }) }
`, "main")
}

func TestStepsKnowTheirThreadAndWhatTheyFollow(t *testing.T) {
	m := run(t, sourcetest.Package(t, enginetest.Main("", `
		done := make(chan int)
		go func() { lib.Early(); <-done; lib.Late() }()
		lib.Keep(func() { lib.Called() })
		for lib.Open() { lib.Again() }
		close(done)`), "."), "main", false).m
	byName, byKind := map[string]*trace.Step{}, map[trace.StepKind]*trace.Step{}
	for _, step := range m.Steps {
		byName[step.Name], byKind[step.Kind] = step, step
	}
	wait := byKind[trace.Wait]
	if wait == nil || !slices.Contains(wait.Event.Firings, byKind[trace.Fire]) {
		t.Fatalf("the close does not fire the wait %+v", wait)
	}
	for _, c := range []struct {
		name             string
		thread           trace.ThreadKind
		follows, repeats bool
	}{
		{"Early", trace.Goroutine, false, false},
		{"Late", trace.Goroutine, true, false},
		{"Called", trace.Callback, false, false},
		{"Again", trace.MainThread, false, true},
	} {
		if step := byName[c.name]; step == nil || step.Thread.Kind != c.thread || step.Follows(wait) != c.follows || step.Repeats != c.repeats {
			t.Errorf("got %+v, want %+v", step, c)
		}
	}
}
