package engine

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/trace"
)

// maxSearchedFunctions bounds one reachSearch. Past it, the code may do anything.
const maxSearchedFunctions = 150

// A reachSearch reads own code that was not run, and all that it calls, for a way to end the process or to wake another thread.
type reachSearch struct {
	*run
	trace.Reach
	seen map[ast.Node]bool
}

func (s *reachSearch) function(decl *program.Decl, fn ast.Node) {
	if s.seen[fn] || s.Ends {
		return
	}
	s.seen[fn] = true
	s.Ends = len(s.seen) > maxSearchedFunctions || s.Leads(decl, fn)
	for node := range ast.Preorder(fn) {
		if s.Ends {
			return
		}
		switch node := node.(type) {
		case *ast.SendStmt:
			s.Ends = true
		case *ast.CallExpr:
			s.call(decl, fn, node)
		case *ast.Ident: // a function may be called, or handed to what will call it
			if used, ok := decl.Info().Uses[node].(*types.Func); ok {
				s.own(used)
			}
		}
	}
}

// call judges a call within fn, which is nil if the call stands alone.
func (s *reachSearch) call(decl *program.Decl, fn ast.Node, call *ast.CallExpr) {
	info := decl.Info()
	if _, isLiteral := ast.Unparen(call.Fun).(*ast.FuncLit); isLiteral || info.Types[call.Fun].IsType() {
		return
	}
	object := calledObject(decl, call)
	_, isVariable := object.(*types.Var)
	switch name := lastName(call.Fun); {
	case knowledge.IsCancelFunc(knowledge.Symbol(interp.TypeSymbol(info.TypeOf(call.Fun)))):
		s.Cancels = true
	case object != nil && object.Pkg() == nil:
		s.Ends = s.Ends || name == "panic" || name == "close"
	case isVariable && s.ownDeclAt(object) != nil, name == "":
		// What a parameter holds is searched where it is written.
		s.Ends = s.Ends || fn == nil || !isParameter(object)
	case s.isOwn(object):
		s.own(object.(*types.Func))
	default:
		s.library(s.librarySymbol(decl, object, call))
	}
}

func isParameter(object types.Object) bool {
	variable, ok := object.(*types.Var)
	return ok && variable.Kind() == types.ParamVar
}

func (s *reachSearch) isOwn(object types.Object) bool {
	_, isFunc := object.(*types.Func)
	return isFunc && s.ownDeclAt(object) != nil
}

// ownDeclAt returns the declaration of own source in which an object is written, or nil.
func (r *run) ownDeclAt(object types.Object) *program.Decl {
	if object == nil {
		return nil
	}
	if decl := r.prog.DeclAt(object.Pos()); decl != nil && !decl.File.Pkg.IsLibrary() {
		return decl
	}
	return nil
}

// own searches a function or, for the method of an interface, all own methods of that name.
func (s *reachSearch) own(fn *types.Func) {
	decl := s.ownDeclAt(fn)
	switch {
	case decl == nil:
		s.Ends = s.Ends || fn.Pkg() != nil && knowledge.MayEndProcess(fn.Name())
	case decl.Func() != nil && decl.Func().Name.Pos() == fn.Pos():
		s.function(decl, decl.Syntax())
	default:
		s.library(knowledge.Symbol{Name: fn.Name()})
		s.Ends = s.Ends || !s.entry.IsMain() // an importer may implement it
		for _, pkg := range s.entry.File.Pkg.Closure() {
			for _, file := range pkg.Files {
				for _, method := range file.Decls {
					if method.IsMethod() && method.Names[0] == fn.Name() {
						s.function(method, method.Syntax())
					}
				}
			}
		}
	}
}

func (s *reachSearch) librarySymbol(decl *program.Decl, object types.Object, call *ast.CallExpr) knowledge.Symbol {
	if object != nil {
		return knowledge.Symbol{Pkg: object.Pkg().Path(), Name: object.Name()}
	}
	if symbols := symbolsAt(s.tables, decl.File, call.Fun); len(symbols) > 0 {
		return symbols[0]
	}
	return knowledge.Symbol{Name: lastName(call.Fun)}
}

func (s *reachSearch) library(symbol knowledge.Symbol) {
	name := symbol.Short()
	s.Ends = s.Ends || knowledge.MayEndProcess(name)
	if knowledge.MayStopOthers(name) {
		// A library that lelint does not know may have been given a cancel function for this.
		s.Stops, s.Cancels = true, s.Cancels || !knowledge.IgnoresSignals(symbol.Pkg) || symbol.Pkg == ""
	}
}

// exitsInOwnBody reports whether a function exits other than under an if, as after its work or at the end of its context.
func (r *run) exitsInOwnBody(decl *program.Decl, fn ast.Node) (exits bool) {
	ast.Inspect(fn, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && r.ownDeclAt(calledObject(decl, call)) == nil {
			name := lastName(call.Fun)
			exits = exits || name == "panic" || knowledge.MayEndProcess(name) && name != "Must"
		}
		_, conditional := node.(*ast.IfStmt)
		return !conditional && !exits
	})
	return exits
}

// maxHandOffs is how many calls deep actsOnReceive looks.
const maxHandOffs = 2

// actsOnReceive reports whether a function, or one that it calls, may exit, cancel, close or send after it has received from a channel.
func (r *run) actsOnReceive(decl *program.Decl, fn ast.Node, depth int) bool {
	received := false
	for node := range ast.Preorder(fn) {
		switch node := node.(type) {
		case *ast.UnaryExpr:
			received = received || node.Op == token.ARROW
		case *ast.SendStmt:
			if received {
				return true
			}
		case *ast.CallExpr:
			name := lastName(node.Fun)
			_, callsVariable := calledObject(decl, node).(*types.Var)
			if received && (callsVariable || name == "panic" || name == "close" || knowledge.MayEndProcess(name)) {
				return true
			}
			called := r.ownDeclAt(calledObject(decl, node))
			if depth > 0 && called != nil && called != decl && called.Func() != nil && r.actsOnReceive(called, called.Syntax(), depth-1) {
				return true
			}
		}
	}
	return false
}

// calledObject returns what a call names, or nil.
func calledObject(decl *program.Decl, call *ast.CallExpr) types.Object {
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		return decl.Info().Uses[fun]
	case *ast.SelectorExpr:
		return decl.Info().Uses[fun.Sel]
	}
	return nil
}
