package engine

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/trace"
)

// This file guesses which code is worth running before any result has asked for it.
// A wrong guess costs time or precision, never truth: the machine allows for all that skipped code may do.

// Sizes of functions, in syntax nodes.
const (
	smallFunction  = 80  // an accessor, a predicate or a wrapper
	modestFunction = 400 // about fifty lines
)

// Interest implements interp.Host.
func (r *run) Interest(fn *interp.Func, call *interp.Call) interp.Interest {
	outline := r.outlineOf(fn)
	switch {
	case r.actsOnProcess(fn), r.purpose.Within(fn.Decl(), fn.Syntax()), slices.ContainsFunc(call.Args, r.isLead), r.fillsScheme(fn, call):
		return interp.Needed
	case outline.nodes <= smallFunction, outline.givesText && outline.nodes <= 2*smallFunction:
		return interp.Cheap
	case outline.serves && r.entry.IsMain(): // servers mostly come last, when the rest of the set-up has used the spare steps
		return interp.Cheap
	case r.mayMatter(fn, call, outline):
		return interp.WhileSpare
	}
	return interp.NoInterest
}

// actsOnProcess reports whether a function may change a flag or a variable, or catch a signal, for a site to see.
func (r *run) actsOnProcess(fn *interp.Func) bool {
	// A leader's work starts once the settings have been read, and nobody catches signals on the leader alone.
	return r.purpose == r.Builder.sites && !r.m.Thread().Leading && r.process.Within(fn.Decl(), fn.Syntax())
}

// fillsScheme reports whether a call may register a function on which a setting depends.
func (r *run) fillsScheme(fn *interp.Func, call *interp.Call) bool {
	schemes := &r.lessons.schemes
	return schemes.IsActive() && slices.ContainsFunc(call.Args, r.schemes.IsScheme) && schemes.Concerns(fn.Decl().File.Pkg)
}

// isLead reports whether an argument on the main thread is a function that leads to a site.
// Its callee then decides whether the process waits for the election, and what follows that.
func (r *run) isLead(arg interp.Value) bool {
	fn, ok := arg.(*interp.Func)
	return ok && r.m.Thread().Kind == trace.MainThread && fn.Syntax() != nil && r.Leads(fn.Decl(), fn.Syntax())
}

func (r *run) mayMatter(fn *interp.Func, call *interp.Call, outline *functionOutline) bool {
	decl, thread := fn.Decl(), r.m.Thread()
	inCommand := r.entry.IsMain() && decl.File.Pkg == r.entry.File.Pkg
	if fn.Literal() != nil || inCommand || handlesStartup(decl.File) || outline.givesEvent || outline.serves || r.mayDefineFlags(decl) {
		return true
	}
	// Whatever follows an election, or runs beside it, may write to the cluster or relay a signal.
	isBeside := thread.Kind != trace.MainThread && thread.Kind != trace.Detached && !thread.Leading && !thread.Synchronous
	if outline.nodes <= modestFunction && (isBeside || r.m.IsPastMark()) {
		return true
	}
	for _, arg := range call.Args {
		if r.isTelling(r.m.Unbox(arg), outline) {
			return true
		}
	}
	return false
}

// mayDefineFlags reports whether a function that func main calls now may add to the command line.
func (r *run) mayDefineFlags(decl *program.Decl) bool {
	return r.entry.IsMain() && r.line.Parses() == 0 && r.startupOf(decl.File.Pkg).definesFlags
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
	// givesText is set if its first result is a string, which may be part of a lock's name.
	givesText bool
	// addsOrRuns is set if it may give a manager a runnable, or run a manager or an elector.
	addsOrRuns bool
	// serves is set if it may open a port or answer a probe.
	serves bool
	// goStatements are its own, without those of its literals.
	goStatements []token.Pos
}

func (b *Builder) outlineOf(fn *interp.Func) *functionOutline {
	if found, ok := b.outlines.Load(fn.Syntax()); ok {
		return found.(*functionOutline)
	}
	outline, endOfLiteral := &functionOutline{}, token.NoPos
	for node := range ast.Preorder(fn.Syntax()) {
		outline.nodes++
		if selector, ok := node.(*ast.SelectorExpr); ok {
			name := selector.Sel.Name
			outline.addsOrRuns = outline.addsOrRuns || name == "Add" || name == "Start" || name == "Run"
			outline.serves = outline.serves || knowledge.MayServeProbes(name)
		} else if literal, ok := node.(*ast.FuncLit); ok && node != fn.Syntax() {
			endOfLiteral = max(endOfLiteral, literal.End())
		} else if _, starts := node.(*ast.GoStmt); starts && node.Pos() > endOfLiteral {
			outline.goStatements = append(outline.goStatements, node.Pos())
		}
	}
	if declared, ok := fn.Syntax().(*ast.FuncDecl); ok && declared.Type.Results != nil {
		for i, result := range declared.Type.Results.List {
			outline.givesText = outline.givesText || i == 0 && lastName(result.Type) == "string"
			_, isChannel := result.Type.(*ast.ChanType)
			outline.givesEvent = outline.givesEvent || isChannel || lastName(result.Type) == "Context"
		}
	}
	b.outlines.Store(fn.Syntax(), outline)
	return outline
}

// Watches implements interp.Host.
func (r *run) Watches(decl *program.Decl) bool {
	return decl.File.Pkg == r.entry.File.Pkg || handlesStartup(decl.File) || r.Builder.sites.Has(decl) || r.lessons.schemes.Watches(decl)
}
