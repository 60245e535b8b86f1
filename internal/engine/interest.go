package engine

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// This file guesses which code is worth running before any result has asked for it.
// A wrong guess costs time or precision, never truth: the machine allows for all that skipped code may do.

// smallFunction is the size, in syntax nodes, of an accessor, a predicate or a wrapper.
const smallFunction = 80

// MayMatter implements interp.Host.
func (r *run) MayMatter(fn *interp.Func, call *interp.Call) bool {
	decl, thread := fn.Decl(), r.m.Thread()
	_, isLiteral := fn.Syntax().(*ast.FuncLit)
	switch {
	case isLiteral, r.m.IsPastMark():
		return true
	case thread.Kind != trace.MainThread && thread.Kind != trace.Detached && !thread.Leading && !thread.Synchronous:
		return true // it may write to the cluster, or relay a signal
	case decl.File.Pkg == r.entry.File.Pkg && r.entry.IsMain(), handlesStartup(decl.File):
		return true
	case r.flags.Has(decl), r.operatorName.Has(decl), r.setters.Has(decl):
		return true
	}
	outline := r.outlineOf(decl)
	if outline.nodes <= smallFunction || outline.givesEvent {
		return true
	}
	for _, arg := range call.Args {
		if r.isTelling(r.m.Unbox(arg), outline) {
			return true
		}
	}
	return false
}

// handlesStartup reports whether a file may define flags or catch signals.
func handlesStartup(file *program.File) bool {
	return file.ImportsAny(func(path string) bool { return knowledge.DefinesFlags(path) || path == "os/signal" })
}

// isTelling reports whether an argument is one whose fate the model depends on.
func (r *run) isTelling(arg interp.Value, callee *functionOutline) bool {
	switch arg := arg.(type) {
	case *interp.Object:
		if arg.Method != nil { // a manager or an elector
			return callee.addsOrRuns
		}
		return arg.IsChannel() || knowledge.DefinesFlags(arg.Type.Pkg)
	case *interp.Func:
		return true
	case *interp.Input:
		return arg.Name == knowledge.OperatorNameVariable
	case *interp.Const:
		return arg.Text() == knowledge.OperatorNameVariable || election.NamesElection(arg.Text())
	}
	return false
}

// A functionOutline is what a glance at a function's syntax shows.
type functionOutline struct {
	nodes int
	// givesEvent is set if it returns a context or a channel.
	givesEvent bool
	// addsOrRuns is set if it may give a manager a runnable, or run a manager or an elector.
	addsOrRuns bool
}

func (b *Builder) outlineOf(decl *program.Decl) *functionOutline {
	if found, ok := b.outlines.Load(decl); ok {
		return found.(*functionOutline)
	}
	outline := &functionOutline{}
	for node := range ast.Preorder(decl.Syntax()) {
		outline.nodes++
		if selector, ok := node.(*ast.SelectorExpr); ok {
			name := selector.Sel.Name
			outline.addsOrRuns = outline.addsOrRuns || name == "Add" || name == "Start" || name == "Run"
		}
	}
	if results := decl.Func().Type.Results; results != nil {
		for _, result := range results.List {
			_, isChannel := result.Type.(*ast.ChanType)
			outline.givesEvent = outline.givesEvent || isChannel || lastName(result.Type) == "Context"
		}
	}
	b.outlines.Store(decl, outline)
	return outline
}

// Watches implements interp.Host.
func (r *run) Watches(decl *program.Decl, typ types.Type) bool {
	isPlain := interp.ScalarType(typ) != symbolic.NoType
	return isPlain || decl.File.Pkg == r.entry.File.Pkg || handlesStartup(decl.File) || r.Builder.sites.Has(decl) || !reach.HoldsReferences(typ)
}
