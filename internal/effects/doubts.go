package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

// This file has the reasons to think that a loop's write is the leader's after all, or is made just once.

// isDoubtful reports whether a function may wait for the lease or ask for it before a call, may end
// the loop that it is in, or may be about its own pod.
func (c *choreSearch) isDoubtful(decl *program.Decl, body *ast.BlockStmt, call *ast.CallExpr) (doubts bool) {
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		_, isDeferred := node.(*ast.DeferStmt)
		doubts = doubts || c.stops(decl, node)
		if node.Pos() < call.Pos() {
			doubts = doubts || c.waits(decl, node, stack, call.Pos()) || c.testsState(decl, node, call.Pos())
		}
		return !doubts && !isDeferred
	})
	return doubts || c.mayBeForOwnPod(decl, body)
}

// followsReceive reports whether the function that starts a goroutine may have waited for the lease. around leads to the start.
func followsReceive(around []ast.Node, start token.Pos) (follows bool) {
	ast.Inspect(around[0], func(node ast.Node) bool {
		if node == nil {
			return false
		}
		_, isLiteral := node.(*ast.FuncLit)
		follows = follows || node.Pos() < start && program.ChannelOf(node) != nil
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
		return c.mayBlock(decl, call, map[ast.Node]bool{})
	}
	channel := program.ChannelOf(node)
	if channel == nil || c.isTimer(decl, channel) {
		return false
	}
	// A case of a select is harmless if it returns, or is an alternative to the one that has the place.
	for i, around := range slices.Backward(stack) {
		if clause, ok := around.(*ast.CommClause); ok && awaitedBy(clause) == channel {
			return program.Holds(clause, place) || !program.Holds(stack[i-1], place) && !endsInReturn(clause.Body)
		}
	}
	return true
}

// mayBlock reports whether a call may wait for another goroutine. entered holds the functions that have been read for it.
func (c *choreSearch) mayBlock(decl *program.Decl, call *ast.CallExpr, entered map[ast.Node]bool) bool {
	callee, known := c.onlyCallee(decl, call)
	switch {
	case !known:
		return c.callsUnreadCode(decl, call) && !c.takesData(decl, call)
	case callee.kind != ownFunction:
		// A helper that sleeps may be polling a flag.
		return knowledge.AwaitsOthers(callee.symbol) || len(entered) > 0 && knowledge.IsSleep(callee.symbol)
	case entered[callee.function] || len(entered) >= maxChoreFunctions:
		return false
	}
	entered[callee.function] = true
	for node := range ast.Preorder(callee.function) {
		inner, isCall := node.(*ast.CallExpr)
		if program.ChannelOf(node) != nil || isCall && c.mayBlock(callee.decl, inner, entered) {
			return true
		}
	}
	return false
}

// callsUnreadCode reports whether a call goes through an own interface or variable to code that is not known.
func (c *choreSearch) callsUnreadCode(decl *program.Decl, call *ast.CallExpr) bool {
	_, known := c.onlyCallee(decl, call)
	object := decl.Info().Uses[lastName(call.Fun)]
	return !known && object != nil && c.isOwn(object) && !isBuiltinOrConversion(decl, call)
}

// takesData reports whether a call has arguments other than contexts. It is then mostly about the object at hand.
func (c *choreSearch) takesData(decl *program.Decl, call *ast.CallExpr) bool {
	for _, arg := range call.Args {
		if typ, _ := c.libraryType(operand{decl: decl, expr: arg}.typ()); typ.Pkg != "context" {
			return true
		}
	}
	return false
}

// testsState reports whether a node branches, before a place, on something that the election may have set.
func (c *choreSearch) testsState(decl *program.Decl, node ast.Node, place token.Pos) bool {
	var cond ast.Expr
	switch node := node.(type) {
	case *ast.IfStmt:
		if node.Else == nil && c.onlyLogs(decl, node.Body) {
			return false
		}
		cond = node.Cond
	case *ast.ForStmt:
		cond = node.Cond
	case *ast.RangeStmt: // the leader may be the one to fill the list
		return program.Holds(node.Body, place) && !c.isTimer(decl, node.X) && c.mayFollowLease(decl, node.X)
	case *ast.SwitchStmt:
		return true
	}
	return cond != nil && cond.Pos() <= place && (c.isBareFlag(decl, cond) || !program.Holds(cond, place) && c.mayFollowLease(decl, cond))
}

func (c *choreSearch) onlyLogs(decl *program.Decl, block *ast.BlockStmt) bool {
	logs := func(symbol knowledge.Symbol) bool { return knowledge.EffectOf(symbol) == knowledge.Logs }
	for _, stmt := range block.List {
		plain, ok := stmt.(*ast.ExprStmt)
		if !ok {
			return false
		}
		if call, ok := plain.X.(*ast.CallExpr); !ok || !c.calls(decl, call, logs) {
			return false
		}
	}
	return true
}

// isBareFlag reports whether a part of a condition is a truth that stands alone, as "leading" or "gate.Open()" does.
// Anything may set such a thing, through a pointer or in a library.
func (c *choreSearch) isBareFlag(decl *program.Decl, cond ast.Expr) bool {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return c.isBareFlag(decl, cond.X)
	case *ast.BinaryExpr:
		isLogical := cond.Op == token.LAND || cond.Op == token.LOR
		return isLogical && (c.isBareFlag(decl, cond.X) || c.isBareFlag(decl, cond.Y))
	case *ast.CallExpr:
		return !c.takesData(decl, cond)
	case *ast.Ident:
		// Only the second result of a lookup or an assertion is sure to be no flag.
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

// awaitedBy returns the channel that a case of a select receives from, or nil.
func awaitedBy(clause *ast.CommClause) ast.Expr {
	switch comm := clause.Comm.(type) {
	case *ast.ExprStmt:
		return program.ChannelOf(comm.X)
	case *ast.AssignStmt:
		return program.ChannelOf(comm.Rhs[0])
	}
	return nil
}

func isChannel(decl *program.Decl, expr ast.Expr) bool {
	_, ok := operand{decl: decl, expr: expr}.typ().Underlying().(*types.Chan)
	return ok
}

func endsInReturn(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	_, ok := list[len(list)-1].(*ast.ReturnStmt)
	return ok
}
