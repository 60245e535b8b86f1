package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// maxChoreFunctions is how many functions are read for one start.
const maxChoreFunctions = 60

// A choreSearch looks for a timed loop that writes. Unlike the search for outliving
// code, it must be sure: it follows only calls with one known callee, and gives up on any doubt.
type choreSearch struct {
	*search
	root    *program.Package
	uses    *reach.Index
	visited map[choreVisit]bool
}

type choreVisit struct {
	function ast.Node
	inLoop   bool
}

// Chore returns a write that the goroutine which starts at a place repeats for good, whoever leads, or nil.
func (x *Index) Chore(uses *reach.Index, root *program.Package, start token.Pos) *election.Chore {
	// Each site of each entry point asks for the same goroutines.
	found := x.chores.get(choreStart{root, start}, func(choreStart) *election.Chore { return x.searchChore(uses, root, start) })
	if found == nil {
		return nil
	}
	return new(*found)
}

type choreStart struct {
	root *program.Package
	pos  token.Pos
}

func (x *Index) searchChore(uses *reach.Index, root *program.Package, start token.Pos) *election.Chore {
	decl := root.Program.DeclAt(start)
	if decl == nil {
		return nil
	}
	c := &choreSearch{newSearch(x, root), root, uses, map[choreVisit]bool{}}
	c.traced = map[operand][]value{}
	var found *election.Chore
	ast.PreorderStack(decl.Syntax(), nil, func(node ast.Node, stack []ast.Node) bool {
		call, _ := node.(*ast.CallExpr)
		if stmt, ok := node.(*ast.GoStmt); ok {
			call = stmt.Call
		}
		if call == nil || node.Pos() != start {
			return program.Holds(node, start)
		}
		if found = c.inCall(decl, call, token.NoPos); found != nil && (c.mayBeForOwnPod(decl, call) || followsReceive(stack, start)) {
			found = nil
		}
		return false
	})
	return found
}

// inCall searches what a call runs. loop is the timed one that it is in, if any.
func (c *choreSearch) inCall(decl *program.Decl, call *ast.CallExpr, loop token.Pos) *election.Chore {
	callee, ok := c.onlyCallee(decl, call)
	switch {
	case !ok:
		return nil
	case callee.kind == ownFunction:
		return c.inFunction(callee, loop)
	case effectOf(callee) == knowledge.WritesCluster && loop.IsValid() && !writesOwnResource(decl, call) && !isDryRun(call):
		write := election.Action{Name: nameOf(call.Fun), Place: place.Place{Pos: c.program.Position(call.Pos())}}
		return &election.Chore{Loop: c.program.Position(loop), Write: write}
	case knowledge.RepeatsOnTimer(callee.symbol) && !loop.IsValid():
		loop = call.Pos()
	case !knowledge.RepeatsFunction(callee.symbol) && !knowledge.StartsInGroup(callee.symbol):
		return nil
	}
	// The library runs the function that it is given.
	for _, arg := range call.Args {
		if values := c.valuesOf(operand{decl: decl, expr: arg}); len(values) == 1 && values[0].kind == ownFunction && !values[0].guessed {
			return c.inFunction(values[0], loop)
		}
	}
	return nil
}

func (c *choreSearch) onlyCallee(decl *program.Decl, call *ast.CallExpr) (value, bool) {
	if isBuiltinOrConversion(decl, call) {
		return value{}, false
	}
	callees := c.callees(operand{decl: decl, expr: call.Fun})
	return callees[0], len(callees) == 1 && callees[0].kind != unknownValue && !callees[0].guessed
}

func (c *choreSearch) inFunction(function value, loop token.Pos) (found *election.Chore) {
	_, body := reach.PartsOf(function.function)
	visit := choreVisit{function.function, loop.IsValid()}
	if body == nil || c.visited[visit] || len(c.visited) >= maxChoreFunctions {
		return nil
	}
	c.visited[visit] = true
	decl := function.decl
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		_, isLiteral := node.(*ast.FuncLit) // one that runs is reached through its call
		call, ok := node.(*ast.CallExpr)
		if !ok || found != nil {
			return found == nil && !isLiteral
		}
		inner := loop
		if i := slices.IndexFunc(stack, func(around ast.Node) bool { return c.isTimedLoop(decl, around) }); i >= 0 && !loop.IsValid() {
			inner = stack[i].Pos()
		}
		if found = c.inCall(decl, call, inner); found != nil && c.isDoubtful(decl, body, call) {
			found = nil
		}
		return found == nil
	})
	return found
}

// isTimedLoop reports whether a node is a loop that the clock drives, and that only an error or a stop ends.
func (c *choreSearch) isTimedLoop(decl *program.Decl, node ast.Node) bool {
	switch loop := node.(type) {
	case *ast.RangeStmt:
		return c.isTimer(decl, loop.X) && !c.endsByItself(decl, loop.Body)
	case *ast.ForStmt:
		if loop.Cond != nil && !asksContext(loop.Cond) {
			return false
		}
		for inner := range ast.Preorder(loop) {
			call, isCall := inner.(*ast.CallExpr)
			if c.isTimer(decl, program.ChannelOf(inner)) || isCall && c.calls(decl, call, knowledge.IsSleep) {
				return !c.endsByItself(decl, loop.Body)
			}
		}
	}
	return false
}

// endsByItself reports whether a loop's body may leave it after a success, as a retry does.
func (c *choreSearch) endsByItself(decl *program.Decl, body *ast.BlockStmt) (ends bool) {
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		if c.mayLeaveLoop(decl, node, stack) {
			ends = ends || !c.isOnStopOrError(decl, stack[max(len(stack)-2, 0):])
		}
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral && !ends
	})
	return ends
}

// mayLeaveLoop reports whether a node jumps, exits, or waits for something other than the clock.
func (c *choreSearch) mayLeaveLoop(decl *program.Decl, node ast.Node, stack []ast.Node) bool {
	switch stmt := node.(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.BranchStmt:
		return stmt.Tok != token.CONTINUE
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			return c.calls(decl, call, knowledge.EndsProcess)
		}
		clause, _ := stack[len(stack)-1].(*ast.CommClause)
		isCase := clause != nil && clause.Comm == stmt
		return !isCase && program.ChannelOf(stmt.X) != nil && !c.isTimer(decl, program.ChannelOf(stmt.X))
	}
	return false
}

// isOnStopOrError reports whether the innermost nodes around a statement are a case that is no timer's, or the body of "if err != nil".
func (c *choreSearch) isOnStopOrError(decl *program.Decl, around []ast.Node) bool {
	inner := around[len(around)-1]
	if clause, ok := inner.(*ast.CommClause); ok {
		channel := awaitedBy(clause)
		return channel != nil && !c.isTimer(decl, channel)
	}
	choice, ok := around[0].(*ast.IfStmt)
	if !ok || choice.Body != inner {
		return false
	}
	test, ok := choice.Cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.NEQ || nameOf(test.Y) != "nil" {
		return false
	}
	// The result of a library that has no outline has only its name to show for its type.
	typ := operand{decl: decl, expr: test.X}.typ()
	return isError(typ) || hasGap(typ) && strings.Contains(strings.ToLower(nameOf(test.X)), "err")
}

// asksContext recognises ctx.Err() == nil.
func asksContext(cond ast.Expr) bool {
	test, ok := cond.(*ast.BinaryExpr)
	return ok && test.Op == token.EQL && nameOf(test.X) == "Err"
}

func (c *choreSearch) isTimer(decl *program.Decl, channel ast.Expr) bool {
	if channel == nil {
		return false
	}
	if call, ok := channel.(*ast.CallExpr); ok {
		return c.calls(decl, call, knowledge.IsTimer)
	}
	if typ, ok := (operand{decl: decl, expr: channel}).typ().Underlying().(interface{ Elem() types.Type }); ok {
		element, _ := c.libraryType(typ.Elem())
		return element == knowledge.Symbol{Pkg: "time", Name: "Time"} && isChannel(decl, channel)
	}
	values := c.valuesOf(operand{decl: decl, expr: channel})
	return len(values) == 1 && knowledge.IsTimer(values[0].symbol)
}

// calls reports whether a call is surely of a library's function that passes a test.
func (c *choreSearch) calls(decl *program.Decl, call *ast.CallExpr, test func(knowledge.Symbol) bool) bool {
	callee, ok := c.onlyCallee(decl, call)
	return ok && callee.isLibrary() && test(callee.symbol)
}

// writesOwnResource goes by the resource of a clientset, as in Leases(ns).Update, or else by the type of the object.
func writesOwnResource(decl *program.Decl, call *ast.CallExpr) bool {
	deletes := strings.HasPrefix(nameOf(call.Fun), "Delete")
	names := []string{nameOf(call.Fun)}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		names = append(names, nameOf(selector.X))
		if named, ok := (operand{decl: decl, expr: selector.X}).typ().(*types.Named); ok {
			names = append(names, strings.TrimSuffix(named.Obj().Name(), "Interface"))
		}
	}
	for _, arg := range call.Args {
		if named, ok := withoutPointer(operand{decl: decl, expr: arg}.typ()).(*types.Named); ok {
			names = append(names, named.Obj().Name())
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return knowledge.IsOwnResource(name, deletes) })
}

func isDryRun(call *ast.CallExpr) bool {
	for node := range ast.Preorder(call) {
		if id, ok := node.(*ast.Ident); ok && id.Name == knowledge.DryRun {
			return true
		}
	}
	return false
}
