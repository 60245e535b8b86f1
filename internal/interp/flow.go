package interp

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// This file links the steps into a control-flow graph.

// link adds a step to the graph, at the current point.
func (m *Machine) link(kind trace.StepKind, pos token.Pos) *trace.Step {
	m.linked++
	step := &trace.Step{
		Kind: kind, Pos: pos, Stack: m.frame.stack, Path: m.Path(), Index: m.linked,
		Thread: m.thread.Thread, Repeats: m.thread.loops > 0, After: m.past().items,
	}
	m.linkTo(step)
	m.latest = []*trace.Step{step}
	return step
}

// linkTo lets a step come straight after the current point.
func (m *Machine) linkTo(next *trace.Step) {
	if m.stopped {
		return
	}
	for _, step := range m.latest {
		step.Next = append(step.Next, next)
	}
}

// linkArm marks the start of the arm that the last guard has opened, if that may turn on an error or a context:
//
//	for ctx.Err() == nil { … } // the way out is a wait for ctx
func (m *Machine) linkArm(branch *trace.Branch) {
	if !branch.Incidental && branch.OnError == [2]bool{} {
		return
	}
	arm := m.link(trace.Point, branch.Pos)
	for _, cond := range m.learned[m.guards[len(m.guards)-1].learned:] {
		if test, ok := cond.(*Op); ok && test.Name == symbolic.IsNil && !m.facts[cond] {
			if err, ok := test.Args[0].(*Unknown); ok && err.ErrOf != nil {
				arm.Event = err.ErrOf
			}
		}
	}
}

// errorArms says which arm of an if statement, if any, is taken when a call has failed.
func (m *Machine) errorArms(stmt *ast.IfStmt) [2]bool {
	return [2]bool{m.showsError(stmt, stmt.Cond, token.LAND, token.NEQ), m.showsError(stmt, stmt.Cond, token.LOR, token.EQL)}
}

// showsError reports whether cond is "err != nil && …" for LAND and NEQ, or "err == nil || …" for LOR and EQL.
func (m *Machine) showsError(stmt *ast.IfStmt, cond ast.Expr, joiner, comparison token.Token) bool {
	binary, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if ok && binary.Op == joiner {
		return m.showsError(stmt, binary.X, joiner, comparison)
	}
	if !ok || binary.Op != comparison || !m.isNilExpr(binary.Y) {
		return false
	}
	if typ := m.typeOf(binary.X); typ != nil {
		return isError(typ)
	}
	name, ok := binary.X.(*ast.Ident)
	return ok && m.isTestedLikeError(stmt, name)
}

// isTestedLikeError judges a result of a library that has no outline, and so no types:
// an error comes last, is tested at once, has no other method than Error and, if it comes alone, is passed on.
func (m *Machine) isTestedLikeError(stmt *ast.IfStmt, name *ast.Ident) bool {
	assignment, info := m.frame.lastAssignment, m.frame.info
	if assignment == nil || len(assignment.Rhs) != 1 || !hasCall(assignment.Rhs...) {
		return false
	}
	last, ok := assignment.Lhs[len(assignment.Lhs)-1].(*ast.Ident)
	if !ok || info.ObjectOf(last) != info.ObjectOf(name) {
		return false
	}
	isName := func(node ast.Node) bool {
		use, ok := node.(*ast.Ident)
		return ok && info.Uses[use] == info.ObjectOf(name)
	}
	isReported := len(assignment.Lhs) > 1
	for node := range ast.Preorder(stmt.Body) {
		if member, ok := node.(*ast.SelectorExpr); ok && isName(member.X) && member.Sel.Name != "Error" {
			return false
		}
		isReported = isReported || isName(node)
	}
	return isReported
}

// VariableName returns the name of the variable or field that an expression is, or "".
func VariableName(expr ast.Expr) string {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return VariableName(expr.X)
	case *ast.UnaryExpr:
		return VariableName(expr.X)
	}
	return ""
}

// linkEnd marks the end of the current thread. A manager takes the result for an error.
func (m *Machine) linkEnd(result Value) {
	if m.thread.Once && result != nil {
		latest, depth := m.latest, len(m.guards)
		branch := &trace.Branch{Pos: m.thread.Pos, Incidental: true}
		m.assume(m.IsNil(result), false, branch)
		m.linkArm(branch)
		m.link(trace.Failure, m.thread.Pos)
		m.truncate(depth)
		m.latest = latest
	}
	m.link(trace.Return, m.thread.Pos)
}

func latestOf(arrivals []arrival) []*trace.Step {
	latest := slices.Clip(arrivals[0].latest)
	for _, a := range arrivals[1:] {
		for _, step := range a.latest {
			if !slices.Contains(latest, step) {
				latest = append(latest, step)
			}
		}
	}
	return latest
}

// Compatible returns a test of whether a process that comes by one path can also take another.
// Unlike trace.Turns, it knows when two branches test the same thing.
func (m *Machine) Compatible(taken *trace.Guard) func(*trace.Guard) bool {
	given := pathCondition{facts: map[Value]bool{}}
	for g := taken; g != nil; g = g.Parent {
		given.learn(m.Cond(g), g.Holds)
	}
	known := map[*trace.Guard]bool{nil: true}
	var compatible func(*trace.Guard) bool
	compatible = func(g *trace.Guard) bool {
		result, seen := known[g]
		if !seen {
			holds, decided := given.decided(m.Cond(g))
			result = !g.Branch.Superseded && (!decided || holds == g.Holds) && compatible(g.Parent)
			known[g] = result
		}
		return result
	}
	return compatible
}
