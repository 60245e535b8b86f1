package reach_test

import (
	"go/ast"
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// seeds are the strings "seed". A function named barrier does not pass them on.
func seeds() reach.Seeds {
	return reach.Seeds{
		Texts: func(*program.File) []string { return []string{"seed"} },
		Is: func(_ *program.Decl, node ast.Node) bool {
			text, _ := reach.StringLiteral(node)
			return text == "seed"
		},
		PassesOn: func(decl *program.Decl) bool { return decl.Name() != "barrier" },
	}
}

const leading = `
-- deep/deep.go --
package deep
const ( Seed = "seed"; Plain = "plain"; Again = Seed )
type Task struct{}
func (Task) Start() { _ = "seed" }
func unexported() { _ = "seed" }
-- middle/middle.go --
package middle
import "example.com/shop/deep"
func Indirect() string { return deep.Again }
func Idle() string { return deep.Plain }
func New() deep.Task { return deep.Task{} }
-- quiet/quiet.go --
package quiet
func Idle() { /* "seed" */ }
-- main.go --
package main
import ( "example.com/shop/middle"; "example.com/shop/quiet" )
func ping() { pong() }
func pong() { ping(); middle.Indirect() }
func main() { quiet.Idle(); ping() }
func idle() { middle.Idle(); middle.New() }
func method() { middle.New().Start() }
func recursive() { recursive(); _ = "seed" }
func barrier() { _ = "seed" }
func behind() { barrier() }
`

func TestLeads(t *testing.T) {
	eachWay(t, leading, "seed ping Indirect Start", func(t *testing.T, index *reach.Index, root *program.Package) {
		leads := index.Leads(seeds())
		if got, want := namesOf(leads.In(root)), "main method recursive barrier ping pong"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		main := root.Lookup("main")
		if calls := main.Func().Body.List; leads.Within(main, calls[0]) || !leads.Within(main, calls[1]) {
			t.Error("only the second statement of main is a lead")
		}
		if !leads.Has(main) || leads.Has(root.Lookup("idle")) {
			t.Error("main is a lead, and idle is none")
		}
	})
}

func TestWhatAPackagePassesToItsImporters(t *testing.T) {
	eachWay(t, leading, "", func(t *testing.T, index *reach.Index, root *program.Package) {
		leads := index.Leads(seeds())
		want := map[string][]string{"deep": {"Again", "Seed", "Start"}, "middle": {"Indirect", "Start"}, "main": {"Start"}}
		for _, pkg := range root.Closure() {
			var got []string
			for _, lead := range leads.Passed(pkg) {
				got = append(got, lead.Name)
			}
			if slices.Sort(got); !slices.Equal(got, want[pkg.Name]) || leads.Below(pkg) != (pkg.Name != "quiet") {
				t.Errorf("%s passes %v, want %v; Below is %t", pkg.Name, got, want[pkg.Name], leads.Below(pkg))
			}
		}
	})
}
