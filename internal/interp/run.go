package interp

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// BareParameter is the Name of an unknown that is a parameter of the entry point itself, and not a field of one.
const BareParameter = "parameter"

// Run runs an entry point: func main, another function with arguments from a
// caller that is not in view, or the line of a package variable.
//
// First it runs the package initialisation that is in eager, and
// any that earlier runs have found to matter. After the entry point it calls
// afterwards, and then runs the closures that are leads and that nothing in view has called.
func (m *Machine) Run(entry *program.Decl, eager []*program.Decl, afterwards func()) {
	m.wholeProgram, m.spare = entry.IsMain(), spareSteps
	if !m.wholeProgram {
		m.spare /= 2
	}
	m.initializePackages(eager)
	m.started = true
	m.allowForCallers()

	var shared []Value // with the caller
	switch {
	case entry.Kind == token.VAR:
		m.initializeVariables(entry)
	case entry.IsInit() && m.initialized[entry]:
	case entry.Kind == token.FUNC:
		shared = m.runEntry(entry)
	}
	if m.wholeProgram && !m.Stopped() {
		m.Record(trace.Exit, entry.Syntax().End()-1, "the end of main")
	} else {
		m.link(trace.Return, entry.Syntax().End()-1).Name = "the return of " + entry.Name()
	}

	// What remains may run at any time, and not just after the entry point.
	m.truncate(0)
	m.stopped, m.thread.history.value, m.latest = false, &bag[*trace.Step]{}, nil
	afterwards()
	m.Escape(&tuple{shared}, &Escape{Own: true, ReadOnly: true, Caller: true, Pos: entry.Syntax().Pos()})
	for i := 0; i < len(m.closures) && !m.Exhausted; i++ {
		if fn := m.closures[i]; !m.Entered(fn.literal) {
			m.runUncalled(fn)
		}
	}
}

// runUncalled runs a closure that may be called from anywhere, after any stores to what it captures.
func (m *Machine) runUncalled(fn *Func) {
	pos := fn.literal.Pos()
	m.Detach(pos, func() {
		for _, c := range fn.captured {
			m.lose(&Pointer{cell: c}, pos)
		}
		if !m.Entered(fn.literal) {
			m.Spawn(&trace.Thread{Kind: trace.Callback, OnSignal: true}, fn, pos)
		}
	})
}

// initializePackages runs some package initialisation in Go's order: by package, variables first, and then as written.
func (m *Machine) initializePackages(eager []*program.Decl) {
	for _, decl := range eager {
		m.lessons.eager[decl] = true
	}
	all := slices.Collect(maps.Keys(m.lessons.eager))
	rank := map[*program.Package]int{}
	for i, pkg := range m.root.Closure() {
		rank[pkg] = i
	}
	slices.SortFunc(all, func(a, b *program.Decl) int {
		if order := cmp.Or(cmp.Compare(rank[a.File.Pkg], rank[b.File.Pkg]), cmp.Compare(b.Kind, a.Kind)); order != 0 { // VAR is greater than FUNC
			return order
		}
		return a.Position().Compare(b.Position())
	})
	for _, decl := range all {
		m.initializeDecl(decl)
	}
}

func (m *Machine) initializeDecl(decl *program.Decl) {
	if decl.Kind == token.VAR {
		m.initializeVariables(decl)
		return
	}
	m.initialize(decl, func() { m.invokeFor(leading, &Func{decl: decl}, &Call{}) })
}

// runEntry calls a function, and returns what it shares with its caller.
func (m *Machine) runEntry(entry *program.Decl) []Value {
	fromCaller := func(name string) *Unknown {
		return &Unknown{Kind: symbolic.FromCaller, Pos: entry.Syntax().Pos(), Name: name, Unshared: true}
	}
	call := &Call{}
	for range entry.Func().Type.Params.NumFields() {
		call.Args = append(call.Args, fromCaller(BareParameter))
	}
	fn := &Func{decl: entry, receiver: fromCaller("")}
	return append([]Value{m.invokeFor(leading, fn, call), fn.receiver}, call.Args...)
}

// IsTangled reports whether a function was not run because a goto jumps into the loop that another makes.
func (m *Machine) IsTangled(node ast.Node) bool {
	known := m.functions[node]
	return known != nil && known.shape != nil && known.shape.tangled
}
