// Package gate finds out whether a probe's handler fails on every replica but the leader:
//
//	var ready atomic.Bool
//	func readyz(w http.ResponseWriter, _ *http.Request) { if !ready.Load() { w.WriteHeader(503) } }
//	func lead(ctx context.Context)                      { ready.Store(true); … }
//
// The interpreter cannot say so. Such a flag is shared between goroutines, which makes
// it unknown, and is mostly set deep in the leader's work, which is not run.
//
// The search here is static, and has three parts. It steps through the handler
// (handler.go, values.go). For each variable that the handler reads, it finds all stores, through
// any pointer to it (flags.go). For each of those, it works backwards from caller
// to caller to see who can get there (callers.go). A variable that only the leader
// sets has its zero value on a standby, and is the handler's gate.
//
// Whatever it does not understand ends the search with no answer.
package gate

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// maxVisits bounds the functions and variables that are looked at for one handler.
const maxVisits = 100

// A Search judges the handlers of one election.
type Search struct {
	Index *reach.Index
	Root  *program.Package
	// Work holds the functions that only the leader runs.
	Work []ast.Node
	// Calls are those on the way to the election, and Barriers those of them that return only on the leader.
	Calls, Barriers []token.Pos
	// LeaderReconciles reports whether every controller of the program needs the lease. That takes a search of its own.
	LeaderReconciles func() bool

	visits int
	// cause is the first step of the leader's on which the current handler depends.
	cause token.Pos
	// setters remembers the results of leadersStore.
	setters map[*types.Var]token.Pos
}

// Gate returns the step of the leader's without which a handler fails, or NoPos.
// The handler is a function or a literal of decl, and either writes a status or returns an error.
func (s *Search) Gate(decl *program.Decl, handler ast.Node) token.Pos {
	s.visits, s.cause, s.setters = 0, token.NoPos, map[*types.Var]token.Pos{}
	f := s.newFrame(decl, handler)
	// A check of a manager has one parameter, the request, and returns an error.
	if len(f.params) > 0 && (f.signature.Results == nil || len(f.params) > 1) {
		f.writer = f.params[0]
	}
	if result := f.result(); !result.isTrue() || s.visits > maxVisits {
		return token.NoPos
	}
	return s.cause
}

// spend reports whether the search may look at one more thing.
func (s *Search) spend() bool {
	s.visits++
	return s.visits <= maxVisits
}

// functionOf returns the function or method that an expression names, or nil.
func functionOf(decl *program.Decl, expr ast.Expr) *types.Func {
	id, _ := ast.Unparen(expr).(*ast.Ident)
	if selector, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	function, _ := decl.Info().Uses[id].(*types.Func)
	return function
}

// ownFunction returns the declaration with a body that an expression names, or nil.
func (s *Search) ownFunction(decl *program.Decl, expr ast.Expr) *program.Decl {
	return s.declOf(functionOf(decl, expr))
}

func (s *Search) declOf(function *types.Func) *program.Decl {
	if function == nil {
		return nil
	}
	home := s.Root.Program.DeclOf(function.Origin())
	if home == nil || home.Func() == nil || home.Func().Body == nil {
		return nil
	}
	return home
}

// libraryName returns the package and the name of a library's function or method, as far as they are known.
func libraryName(decl *program.Decl, expr ast.Expr) (pkg, name string) {
	if function := functionOf(decl, expr); function != nil && function.Pkg() != nil {
		return function.Pkg().Path(), function.Name()
	}
	selector, ok := ast.Unparen(expr).(*ast.SelectorExpr)
	if !ok {
		return "", ""
	}
	if id, ok := selector.X.(*ast.Ident); ok && reach.VariableOf(decl, id) == nil && decl.File.Imported(id.Name) != nil {
		pkg = decl.File.Imported(id.Name).Path
	}
	return pkg, selector.Sel.Name
}
