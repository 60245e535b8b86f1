package interp_test

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A host supplies the library lib, through which a program says what it expects:
//
//	lib.Probe(x, "1|2") // is reached, and x has these values; see enginetest.Values.Match
//	lib.Never()         // is not reached
//	lib.Exit()          // ends the process
//
// Any other function of lib keeps its arguments and returns an unknown. Every
// function is a lead, so that no budget decides a result, unless its name starts with "side".
type host struct {
	m      *interp.Machine
	probes []probe
	// frugal is set if only the entry point is a lead, and nothing else is thought to matter.
	frugal bool
}

type probe struct {
	*interp.Call
	path *trace.Guard
}

func (h *host) Call(call *interp.Call) interp.Value {
	switch call.Callee.Name {
	case "Probe", "Never":
		h.probes = append(h.probes, probe{call, h.m.Path()})
	case "Exit":
		h.m.Exit(call.Pos, "Exit")
	default:
		h.m.RecordCall(trace.Unread, call.Callee.Name, call)
		h.m.EscapeArguments(call, &interp.Escape{Via: call.Callee, Own: call.Callee.Pkg == "", Pos: call.Pos})
	}
	return interp.Derived(call.Pos, call.Args...)
}

func (h *host) Leads(decl *program.Decl, _ ast.Node) bool {
	return !h.frugal && !strings.HasPrefix(decl.Name(), "side")
}

func (h *host) Interest(*interp.Func, *interp.Call) interp.Interest {
	if h.frugal {
		return interp.NoInterest
	}
	return interp.WhileSpare
}

func (h *host) Watches(*program.Decl) bool               { return !h.frugal }
func (*host) Replaces(symbol interp.Symbol) bool         { return symbol.Name == "Replaced" }
func (*host) Skipped(*interp.Func, *interp.Escape)       {}
func (*host) Variable(interp.Symbol) interp.Value        { return nil }
func (*host) Built(*interp.Struct)                       {}
func (*host) Allocated(*interp.Pointer, types.Type)      {}
func (*host) Assigned(interp.Assignment)                 {}
func (*host) Added(interp.Value, token.Pos, bool)        {}
func (*host) Escaped(interp.Value, *interp.Escape, bool) {}

// run runs a function of a package until a run is sound.
func run(t *testing.T, pkg *program.Package, entry string, frugal bool) *host {
	t.Helper()
	index, lessons := reach.NewIndex(false), interp.NewLessons()
	for range 10 {
		h := &host{frugal: frugal}
		h.m, lessons.Unsound = interp.New(pkg, index, h, lessons), false
		if h.m.Run(pkg.Lookup(entry), nil, func() {}); !lessons.Unsound {
			return h
		}
	}
	t.Fatal("no run is sound")
	return nil
}

// terms copies values into a graph, where their open conditions can be tried each way.
type terms struct {
	symbolic.Graph
	refs map[interp.Value]symbolic.Ref
}

func (t *terms) of(values ...interp.Value) (refs []symbolic.Ref) {
	for _, v := range values {
		if _, done := t.refs[v]; !done {
			t.refs[v] = t.Add(t.term(v))
		}
		refs = append(refs, t.refs[v])
	}
	return refs
}

func (t *terms) term(v interp.Value) symbolic.Term {
	switch v := v.(type) {
	case *interp.Choice:
		return symbolic.Term{Kind: symbolic.Chosen, Args: t.of(v.Cond, v.Then, v.Else)}
	case *interp.Op:
		return symbolic.Term{Kind: symbolic.Computed, Operator: v.Operator, Args: t.of(v.Args...)}
	}
	if value, known := interp.Constant(v); known {
		return symbolic.Term{Kind: symbolic.FromConst, Value: value}
	}
	return symbolic.Term{Kind: symbolic.Opaque}
}

// check runs a function of an archive, and holds it to what it expects. What a host chooses
// not to follow may cost precision but never truth, so a frugal run must rule out no value.
func check(t *testing.T, archive, entry string) {
	t.Helper()
	pkg := sourcetest.Package(t, archive, ".")
	for _, frugal := range []bool{false, true} {
		reached := run(t, pkg, entry, frugal).outcomes()
		for expr, got := range reached {
			want := got.want
			if frugal {
				want = "maybe " + strings.TrimPrefix(want, "maybe ")
			}
			if got.never && !frugal || !got.never && !got.Match(want) {
				t.Errorf("%s: %s is reached with %s (frugal: %t)", pkg.Program.Position(expr.Pos()), types.ExprString(expr), got.Values, frugal)
			}
		}
		if want := strings.Count(archive, "lib.Probe("); !frugal && len(reached) < want {
			t.Errorf("%d of %d probes are reached", len(reached), want)
		}
	}
}

// An outcome holds all the values with which a probe is reached.
type outcome struct {
	enginetest.Values
	want  string
	never bool
}

func (h *host) outcomes() map[*ast.CallExpr]outcome {
	all, graph := map[*ast.CallExpr]outcome{}, &terms{refs: map[interp.Value]symbolic.Ref{}}
	for _, p := range h.probes {
		if p.path.IsSuperseded() || p.path.IsDead() {
			continue
		}
		if _, seen := all[p.Expr]; !seen {
			want, _ := interp.Text(p.Arg(1))
			all[p.Expr] = outcome{enginetest.Values{}, want, p.Callee.Name == "Never"}
		}
		all[p.Expr].Add(&graph.Graph, graph.of(h.m.Unbox(p.Arg(0)))[0], interp.ScalarType(p.ArgType(0)), nil, symbolic.Inputs{})
	}
	return all
}

// A command is the body of func main, with the declarations that it needs.
type command struct{ name, decls, body string }

func checkAll(t *testing.T, commands []command) {
	t.Helper()
	for _, c := range commands {
		t.Run(c.name, func(t *testing.T) { check(t, enginetest.Main(c.decls, c.body), "main") })
	}
}
