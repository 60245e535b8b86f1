package interp_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestBranches(t *testing.T) {
	checkAll(t, []command{
		{"a known condition takes one arm", "", `x := 1; if x > 0 { x = 2 } else { lib.Never() }; lib.Probe(x, "2")`},
		{"an open condition takes both", "", `x, y := 1, 1; if lib.Open() { x = 2 }; lib.Probe(x, "1|2"); lib.Probe(y, "1")`},
		{"one arm does not see the other's stores", "", `x := 1; if lib.Open() { x = 2 } else { lib.Probe(x, "1") }`},
		{"a second test of a condition agrees with the first", "", `
			on, x := lib.Open(), 1
			if on { x = 2 }
			if !on { lib.Probe(x, "1"); if on { lib.Never() } } else { lib.Probe(x, "2") }`},
		{"two calls are two conditions", "", `x := 1; if lib.Open() { x = 2 }; if lib.Open() { lib.Probe(x, "1|2") }`},
		{"an arm that leaves adds nothing", "", `
			x := 1
			if lib.Open() { x = 2; return }
			if lib.Open() { x = 3; lib.Exit() }
			if lib.Open() { x = 4; panic("no") }
			lib.Probe(x, "1")`},
		{"a test of the error settles the result", `
			type failure struct{}
			func (failure) Error() string { return "" }
			func load() (*int, error) { if lib.Open() { return nil, failure{} }; n := 7; return &n, nil }`,
			`p, err := load(); if err != nil { lib.Probe(p == nil, "true"); return }; lib.Probe(*p, "7")`},
		{"short circuits skip effects", "", `
			n := 0
			bump := func() bool { n++; return true }
			_, _ = n > 0 && bump(), n == 0 || bump()
			lib.Probe(n, "0")
			_ = lib.Open() && bump()
			lib.Probe(n, "0|1")`},
		{"an inner variable shadows", "", `x := 1; if x := 2; x > 1 { x++; lib.Probe(x, "3") }; lib.Probe(x, "1")`},
		{"switch falls through and breaks", "", `
			s, n := "", 2
			switch n { default: s += "d"; case 1, 2: s += "a"; fallthrough; case 3: s += "b"; if n == 2 { break }; s += "c" }
			lib.Probe(s, "ab")`},
		{"an open switch may take no case", "", `x := 0; switch lib.Number() { case 1: x = 1; case 2: x = 2 }; lib.Probe(x, "0|1|2")`},
		{"goto skips forward", "", `x := 1; if lib.Open() { goto end }; x = 2; end: lib.Probe(x, "1|2")`},
		{"select takes any case", "", `x := 0; select { case <-lib.Channel(): x = 1; default: x = 2 }; lib.Probe(x, "1|2")`},
	})
}

func TestLoops(t *testing.T) {
	checkAll(t, []command{
		{"known elements", "", `s, n := "", 0; for i, e := range []string{"a", "b", "c"} { s += e; n += i }; lib.Probe(s, "abc"); lib.Probe(n, "3")`},
		{"a known count", "", `n := 0; for i := 0; i < 3; i++ { n += i }; for range 2 { n *= 2 }; lib.Probe(n, "12")`},
		{"no elements", "", `var none []int; for range none { lib.Never() }; lib.Probe(len(none), "0")`},
		{"labels", "", `
			s := ""
			outer: for _, a := range []string{"a", "b", "c"} {
				for _, b := range []string{"1", "2"} {
					if a == "b" { continue outer }
					if a+b == "c2" { break outer }
					s += a + b
				}
			}
			lib.Probe(s, "a1a2c1")`},
		{"an open loop widens only what it changes", "", `n, k := 0, 5; for lib.Open() { n++ }; lib.Probe(n, "?"); lib.Probe(k, "5")`},
		{"a change that takes rounds to arrive", "", `a, b, c := 0, 0, 0; for lib.Open() { lib.Probe(a, "maybe 0|1"); a = b; b = c; c = 1 }`},
		{"an unknown list may be empty", "", `x := 1; for range lib.List() { x = 2 }; lib.Probe(x, "maybe 1|2")`},
		{"an endless loop", "", `x := 1; for { lib.Probe(x, "1") }; lib.Never()`},
		{"goto backward", "", `n := 0; again: n++; if n < 3 { goto again }; lib.Probe(n, "maybe 3")`},
		{"a string yields runes", "", `last := 0; for i := range "éa" { last = i }; lib.Probe(last, "maybe 2")`},
		{"an iterator", `func two(yield func(int) bool) { _ = yield(1) && yield(2) }`,
			`n := 0; for i := range two { n += i }; lib.Probe(n, "maybe 3")`},
		{"a map has no order", "", `s := ""; for k := range map[string]int{"a": 1, "b": 2} { s += k }; lib.Probe(s, "maybe ab|ba")`},
	})
}

func TestLoopVariablesFollowTheModulesGoVersion(t *testing.T) {
	for version, want := range map[string]string{"1.21": "maybe 2", "1.22": "1"} {
		check(t, "-- go.mod --\nmodule example.com/shop\ngo "+version+`
-- main.go --
package main
import "example.org/lib"
func main() {
	var kept []*int
	for _, n := range []int{1, 2} { kept = append(kept, &n) }
	lib.Probe(*kept[0], "`+want+`")
}`, "main")
	}
}

func TestFunctions(t *testing.T) {
	checkAll(t, []command{
		{"results, named and passed on", `
			func swap(a, b int) (x, y int) { x, y = b, a; return }
			func minus(a, b int) int { return a - b }`,
			`lib.Probe(minus(swap(1, 5)), "4")`},
		{"variadic parameters", `func count(all ...int) int { return len(all) }`,
			`lib.Probe(count(), "0"); lib.Probe(count(4, 5), "2"); lib.Probe(count([]int{1, 2, 3}...), "3")`},
		{"generics", `func pick[T comparable](a, b T) T { var zero T; if a == zero { return b }; return a }`,
			`lib.Probe(pick("", "b"), "b"); lib.Probe(pick(1, 2), "1")`},
		{"a closure shares its variables", "", `x := 1; get := func() int { return x }; func() { x = 2 }(); lib.Probe(get(), "2")`},
		{"each call makes new variables", `func counter() func() int { n := 0; return func() int { n++; return n } }`,
			`a, b := counter(), counter(); a(); lib.Probe(a(), "2"); lib.Probe(b(), "1")`},
		{"a choice of functions", "", `f := func() int { return 1 }; if lib.Open() { f = func() int { return 2 } }; lib.Probe(f(), "1|2")`},
		{"recursion", `func sum(n int) int { if n == 0 { return 0 }; return n + sum(n-1) }`, `lib.Probe(sum(10), "maybe 55")`},
		{"recursion without a bound", `func down(p *int) { if lib.Open() { *p++; down(p) } }`, `n := 0; down(&n); lib.Probe(n, "?")`},
	})
}

func TestDeferAndRecover(t *testing.T) {
	checkAll(t, []command{
		{"last in, first out", `func f() (s string) { defer func() { s += "a" }(); defer func() { s += "b" }(); return "r" }`, `lib.Probe(f(), "rba")`},
		{"an unnamed result is set already", `func f() int { n := 1; defer func() { n = 2 }(); return n }`, `lib.Probe(f(), "1")`},
		{"arguments are evaluated at once", "", `x := 1; defer func(n int) { lib.Probe(n, "1"); lib.Probe(x, "2") }(x); x = 2`},
		{"deferred on one path", `func f() (n int) { if lib.Open() { defer func() { n = 2 }() }; return 1 }`, `lib.Probe(f(), "1|2")`},
		{"deferred in a loop", `func f() (n int) { for lib.Open() { defer func() { n++ }() }; return 0 }`, `lib.Probe(f(), "maybe 0|1|2|3")`},
		{"an exit runs nothing", "", `defer lib.Never(); lib.Exit(); lib.Never()`},
		{"a recovered panic returns", `func f() (n int) { defer func() { if recover() != nil { n += 10 } }(); n = 1; panic("no") }`,
			`lib.Probe(f(), "maybe 11")`},
		{"a library may panic between two stores", `func f(p *int) { defer func() { recover() }(); *p = 1; lib.Do(); *p = 2 }`,
			`n := 0; f(&n); lib.Probe(n, "maybe 1|2")`},
		{"a panic passes through a caller", `
			func inner(p *int) { *p = 1; panic("no") }
			func outer(p *int) { defer func() { recover() }(); inner(p); *p = 2 }`,
			`n := 0; outer(&n); lib.Probe(n, "maybe 1")`},
		{"a run-time error is a panic", `func f() (n int) { defer func() { recover() }(); n = 1; var m map[int]int; m[0] = 0; return 2 }`,
			`lib.Probe(f(), "maybe 1")`},
	})
}

// With a path for each way through, the probe would not be reached within MaxSteps.
func TestPathsDoNotMultiply(t *testing.T) {
	open := strings.Repeat(`if lib.Open() { n++; list = append(list, n) }`+"\n", 100)
	checkAll(t, []command{{"100 conditions", "", "n, k, list := 0, 5, []int{}\n" + open + `lib.Probe(n, "maybe 0|50|100"); lib.Probe(k, "5")`}})
}

// The calls double at each level, so that no budget allows them all.
func TestWhatIsSkippedMayStillHaveItsEffects(t *testing.T) {
	const levels = 60
	decls := "var changed, kept = 0, 5\nfunc side0(p *int) int { *p++; changed++; return 1 }\n"
	for i := range levels {
		decls += fmt.Sprintf("func side%d(p *int) int { return side%d(p) + side%[2]d(p) }\n", i+1, i)
	}
	checkAll(t, []command{{"2⁶⁰ calls", decls, fmt.Sprintf(`
		n := 0
		lib.Probe(side%d(&n), "?"); lib.Probe(n, "?"); lib.Probe(changed, "?"); lib.Probe(kept, "5")`, levels)}})
}

func TestArgumentsOfAnotherEntryPointAreUnknown(t *testing.T) {
	check(t, `package shop
import "example.org/lib"
type Options struct{ A, B int }
var Exported, hidden = 1, 1
func Run(o *Options, n int) {
	o.A = 1
	lib.Probe(o.A, "maybe 1"); lib.Probe(o.B, "?"); lib.Probe(n, "?")
	lib.Probe(Exported, "?"); lib.Probe(hidden, "1")
}`, "Run")
}

func TestTheHostMayReplaceAFunctionOfAnImport(t *testing.T) {
	check(t, `
-- main.go --
package main
import ( "example.org/lib"; "example.com/shop/own" )
func main() { lib.Probe(own.Replaced(), "?"); lib.Probe(own.Kept(), "1") }
-- own/own.go --
package own
func Replaced() int { return 1 }
func Kept() int { return 1 }
`, "main")
}
