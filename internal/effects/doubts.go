package effects

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

// This file has the reasons to think that a loop's write is the leader's after all, or is each pod's own business.

// isDoubtful reports whether a function may wait for the lease or ask for it before a call, or may end the loop that it is in.
func (c *choreSearch) isDoubtful(decl *program.Decl, body *ast.BlockStmt, call *ast.CallExpr) (doubts bool) {
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		_, isDeferred := node.(*ast.DeferStmt)
		doubts = doubts || c.namesPod(decl, node) || c.stops(decl, node)
		if node.Pos() < call.Pos() {
			doubts = doubts || c.waits(decl, node, stack, call.Pos()) || c.testsState(decl, node)
		}
		return !doubts && !isDeferred
	})
	return doubts
}

// followsReceive reports whether the function that starts a goroutine may have waited for the lease. around leads to the start.
func followsReceive(around []ast.Node, start token.Pos) (follows bool) {
	ast.Inspect(around[0], func(node ast.Node) bool {
		if node == nil {
			return false
		}
		_, isLiteral := node.(*ast.FuncLit)
		follows = follows || node.Pos() < start && channelOf(node) != nil
		return node.Pos() < start && !follows && (!isLiteral || slices.Contains(around, node))
	})
	return follows
}

// waits reports whether a node, on the way to a place, may block until another goroutine has done something.
func (c *choreSearch) waits(decl *program.Decl, node ast.Node, stack []ast.Node, place token.Pos) bool {
	if loop, ok := node.(*ast.RangeStmt); ok {
		return isChannel(decl, loop.X) && !c.isTimer(decl, loop.X)
	}
	if call, ok := node.(*ast.CallExpr); ok && call.End() <= place {
		callee, known := c.onlyCallee(decl, call)
		if known && callee.kind == ownFunction {
			return c.hasWait(callee)
		}
		return known && knowledge.AwaitsOthers(callee.symbol)
	}
	channel := channelOf(node)
	if channel == nil || c.isTimer(decl, channel) {
		return false
	}
	// A case of a select is harmless if it returns, or is an alternative to the one that has the place.
	for i, around := range slices.Backward(stack) {
		if clause, ok := around.(*ast.CommClause); ok && awaitedBy(clause) == channel {
			return holds(clause, place) || !holds(stack[i-1], place) && !endsInReturn(clause.Body)
		}
	}
	return true
}

func (c *choreSearch) hasWait(function value) bool {
	for node := range ast.Preorder(function.function) {
		call, isCall := node.(*ast.CallExpr)
		if channelOf(node) != nil || isCall && (c.calls(function.decl, call, knowledge.AwaitsOthers) || c.calls(function.decl, call, knowledge.IsSleep)) {
			return true
		}
	}
	return false
}

// testsState reports whether a node branches on something that the election may have set.
func (c *choreSearch) testsState(decl *program.Decl, node ast.Node) bool {
	switch node := node.(type) {
	case *ast.IfStmt:
		return c.readsState(decl, node.Cond)
	case *ast.ForStmt:
		return node.Cond != nil && c.readsState(decl, node.Cond)
	case *ast.SwitchStmt:
		return true
	}
	return false
}

func (c *choreSearch) readsState(decl *program.Decl, cond ast.Expr) bool {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return c.readsState(decl, cond.X)
	case *ast.BinaryExpr:
		if cond.Op == token.LAND || cond.Op == token.LOR {
			return c.readsState(decl, cond.X) || c.readsState(decl, cond.Y)
		}
		for node := range ast.Preorder(cond) {
			if selector, ok := node.(*ast.SelectorExpr); ok && knowledge.MayTellLeader(selector.Sel.Name) {
				return true
			}
		}
		return false
	case *ast.CallExpr:
		// A predicate of its arguments is about the object at hand.
		return !slices.ContainsFunc(cond.Args, func(arg ast.Expr) bool {
			typ, _ := c.libraryType(operand{decl: decl, expr: arg}.typ())
			return typ.Pkg != "context"
		})
	case *ast.Ident:
		// Only the second result of a lookup or an assertion is sure to be no state.
		from, known := c.index.bindings.get(decl, bindingsOf).typedBy[decl.Info().Uses[cond]]
		_, isCall := from.expr.(*ast.CallExpr)
		return !known || from.result == 0 || isCall
	}
	return true
}

// stops reports whether a node cancels a context or closes a channel, as a loop does that has done its one job.
func (c *choreSearch) stops(decl *program.Decl, node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	typ, _ := c.libraryType(operand{decl: decl, expr: call.Fun}.typ())
	return builtinName(decl, call) == "close" || knowledge.IsCancelFunc(typ)
}

// namesPod reports whether a node may yield the name of the pod.
func (c *choreSearch) namesPod(decl *program.Decl, node ast.Node) bool {
	expr, ok := node.(ast.Expr)
	if !ok {
		return false
	}
	symbol, _ := librarySymbol(decl, expr)
	text := decl.Info().Types[expr].Value
	return knowledge.IsHostname(symbol.Pkg+"."+symbol.Name) || text != nil && text.Kind() == constant.String && knowledge.IsPerPodVariable(constant.StringVal(text))
}

// isForOwnPod reports whether a goroutine is given something that its function has made from the name of the pod.
func (c *choreSearch) isForOwnPod(decl *program.Decl, call *ast.CallExpr) bool {
	stored := c.index.bindings.get(decl, bindingsOf).stored
	queue := []ast.Expr{call}
	for i := 0; i < len(queue); i++ {
		for node := range ast.Preorder(queue[i]) {
			if c.namesPod(decl, node) {
				return true
			}
			id, _ := node.(*ast.Ident)
			variable, ok := decl.Info().Uses[id].(*types.Var)
			if !ok {
				continue
			}
			if made, _ := c.libraryType(variable.Type()); made.Pkg == knowledge.Manager {
				continue // its options may hold the name, but its clients do not pass that on
			}
			for _, from := range stored[variable] {
				if !slices.Contains(queue, from.expr) {
					queue = append(queue, from.expr)
				}
			}
		}
	}
	return false
}

// channelOf returns the channel that a node receives from, or nil.
func channelOf(node ast.Node) ast.Expr {
	if receive, ok := node.(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
		return receive.X
	}
	return nil
}

// awaitedBy returns the channel that a case of a select receives from, or nil.
func awaitedBy(clause *ast.CommClause) ast.Expr {
	switch comm := clause.Comm.(type) {
	case *ast.ExprStmt:
		return channelOf(comm.X)
	case *ast.AssignStmt:
		return channelOf(comm.Rhs[0])
	}
	return nil
}

func isChannel(decl *program.Decl, expr ast.Expr) bool {
	_, ok := operand{decl: decl, expr: expr}.typ().Underlying().(*types.Chan)
	return ok
}

func holds(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

func endsInReturn(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	_, ok := list[len(list)-1].(*ast.ReturnStmt)
	return ok
}
