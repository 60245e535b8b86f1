package reach_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

func describe(touches ...reach.Touch) string {
	var all []string
	for _, touch := range touches {
		verb := "shares "
		if touch.Writes {
			verb = "writes "
		}
		all = append(all, verb+strings.Join(append([]string{"v"}, touch.Path...), "."))
	}
	return strings.Join(all, ", ")
}

func TestWhatAStatementDoesToAVariable(t *testing.T) {
	cases := []struct{ stmt, want string }{
		{"_ = v.n", ""},
		{"_ = v.plain", ""},
		{"_ = v.p == nil", ""},
		{"_ = len(v.list)", ""},
		{"_ = v.list[v.n]", ""},
		{"_ = v.text[1:]", ""},
		{"for range v.list {}", ""},
		{"v.plain.get()", ""},
		{"v = T{}", "writes v"},
		{"(v.plain).n++", "writes v.plain.n"},
		{"_ = &v.n", "writes v.n"},
		{"for v.n = range 3 {}", "writes v.n"},
		{"v.array[0] = 1", "writes v.array"},
		{"_ = v.array[:]", "writes v.array"},
		{"v.plain.set()", "writes v.plain"},
		{"v.promoted = 1", "writes v"},
		{"v.p.n = 1", "shares v.p"},
		{"*v.p = Plain{}", "shares v.p"},
		{"v.p.set()", "shares v.p"},
		{"v.list[0] = 1", "shares v.list"},
		{"_ = v.list[1:]", "shares v.list"},
		{"for _, p := range v.pointers { *p = 1 }", "shares v.pointers"},
		{"_ = v", "shares v"},
	}
	text := `package main
type Plain struct{ n int }
func (p Plain) get() {}
func (p *Plain) set() {}
type Embedded struct{ promoted int }
type T struct { Embedded; n int; text string; plain Plain; p *Plain; list []int; pointers []*int; array [2]int }
var v T
`
	for i, c := range cases {
		text += fmt.Sprintf("func f%d() { %s }\n", i, c.stmt)
	}
	eachWay(t, text, "v", func(t *testing.T, index *reach.Index, root *program.Package) {
		touchers := index.Touchers(root, find(t, root, "v"), 24)
		for i, c := range cases {
			if got := describe(touchers.ByDecl[root.Lookup(fmt.Sprint("f", i))]...); got != c.want {
				t.Errorf("%s: got %q, want %q", c.stmt, got, c.want)
			}
		}
	})
}

func TestTouchersIncludeCallers(t *testing.T) {
	eachWay(t, `
-- state/state.go --
package state
var V struct{ Lock struct{ Name, Namespace string } }
func Rename() { rename() }
func rename() { V.Lock.Name = "a" }
func Read() string { return V.Lock.Name }
-- unused/unused.go --
package unused
import "example.com/shop/state"
func init() { state.Rename() }
-- main.go --
package main
import "example.com/shop/state"
var hook = func() { state.V.Lock.Namespace = "b" }
func init() { state.Rename() }
func main() { state.Read() }
`, "V Rename", func(t *testing.T, index *reach.Index, root *program.Package) {
		touchers := index.Touchers(root, find(t, root, "V"), 24)
		var decls []string
		for decl := range touchers.ByDecl {
			decls = append(decls, decl.Name())
		}
		slices.Sort(decls)
		for _, c := range []struct{ what, got, want string }{
			{"touchers", strings.Join(decls, " "), "Rename hook init rename"},
			{"initializers", namesOf(touchers.Initializers), "hook init"},
			{"all together", describe(touchers.Any), "writes v.Lock"},
			{"through hook and Rename", describe(touchers.Callable()...), "writes v.Lock.Namespace, writes v.Lock"},
		} {
			if c.got != c.want {
				t.Errorf("%s: got %q, want %q", c.what, c.got, c.want)
			}
		}
	})
}

func TestALongChainOfCallersLosesNoInitializer(t *testing.T) {
	const length = 200
	text := fmt.Sprintf("package main\nvar v int\nfunc f0() { v++ }\nfunc init() { f%d() }\nfunc main() { f%[1]d() }\n", length)
	for i := range length {
		text += fmt.Sprintf("func f%d() { f%d() }\n", i+1, i)
	}
	root := sourcetest.Package(t, text, ".")
	touchers := reach.NewIndex(false).Touchers(root, find(t, root, "v"), 24)
	if inits, callable := namesOf(touchers.Initializers), describe(touchers.Callable()...); inits != "init" || callable != "writes v" {
		t.Errorf("got the initializers %q, and %q from main", inits, callable)
	}
}
