package engine

import (
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/trace"
)

// maxTailCalls is how many calls deep failsOnlyAtShutdown looks.
const maxTailCalls = 3

func (p process) FailsOnlyAtShutdown(step *trace.Step, function *trace.Stack) bool {
	called := p.callees[step]
	switch {
	case function != nil:
		decl := p.prog.DeclAt(function.Func)
		return decl != nil && p.failsOnlyAtShutdown(decl, bodyEndingAt(decl, function.End), maxTailCalls)
	case called.fn != nil:
		return p.failsOnlyAtShutdown(called.fn.Decl(), bodyEndingAt(called.fn.Decl(), called.fn.Syntax().End()), maxTailCalls)
	}
	return knowledge.Polls(called.symbol)
}

// failsOnlyAtShutdown reports whether a function returns an error only once its context has ended, as most controllers' Run does:
//
//	if !cache.WaitForCacheSync(ctx.Done(), synced) {
//		return errors.New("the caches did not fill")
//	}
//	…
//	return nil
func (r *run) failsOnlyAtShutdown(decl *program.Decl, body *ast.BlockStmt, depth int) bool {
	if body == nil {
		return false
	}
	mayFail := false
	for _, stmt := range body.List {
		if isReceive(stmt) {
			break
		}
		ast.Inspect(stmt, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				return false
			case *ast.IfStmt:
				return !awaitsCaches(node.Cond) && (node.Init == nil || !awaitsCaches(node.Init))
			case *ast.RangeStmt:
				return !awaitsCaches(node.X)
			case *ast.ReturnStmt:
				mayFail = mayFail || len(node.Results) == 0 || r.mayBeFailure(decl, node.Results[len(node.Results)-1], depth)
			}
			return !mayFail
		})
	}
	return !mayFail
}

func (r *run) mayBeFailure(decl *program.Decl, result ast.Expr, depth int) bool {
	call, ok := ast.Unparen(result).(*ast.CallExpr)
	if !ok {
		return !decl.Info().Types[result].IsNil()
	}
	object := calledObject(decl, call)
	if own := r.ownDeclAt(object); own != nil && own.Func() != nil && own.Func().Name.Pos() == object.Pos() && depth > 0 {
		return !r.failsOnlyAtShutdown(own, bodyEndingAt(own, own.Syntax().End()), depth-1)
	}
	return object == nil || object.Pkg() == nil || object.Pkg().Path() != "context"
}

// bodyEndingAt returns the body of the function in a declaration that ends at a position, or nil.
func bodyEndingAt(decl *program.Decl, end token.Pos) *ast.BlockStmt {
	for node := range ast.Preorder(decl.Syntax()) {
		if body, ok := node.(*ast.BlockStmt); ok && body.End() == end {
			return body
		}
	}
	return nil
}

func isReceive(stmt ast.Stmt) bool {
	plain, ok := stmt.(*ast.ExprStmt)
	return ok && program.ChannelOf(plain.X) != nil
}

func awaitsCaches(root ast.Node) bool {
	for node := range ast.Preorder(root) {
		if call, ok := node.(*ast.CallExpr); ok && knowledge.AwaitsCaches(lastName(call.Fun)) {
			return true
		}
	}
	return false
}
