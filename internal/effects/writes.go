package effects

import (
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// A step is something that started code runs, and the expression that names it.
type step struct {
	callee value
	source ast.Expr
}

func stepsTo(callees []value, source ast.Expr) []step {
	steps := make([]step, len(callees))
	for i, callee := range callees {
		steps[i] = step{callee, source}
	}
	return steps
}

// follow reads all that one start can run, nearest first, and notes what may
// write. A function that was read for an earlier start is not read again: had it
// been an obstacle, the search would already have its answer.
func (s *search) follow(start token.Pos, queue []step) {
	for ; len(queue) > 0 && !s.finished(); queue = queue[1:] {
		next := queue[0]
		if next.callee.kind != ownFunction {
			// An own wrapper of client.Client can make a harmless method write.
			if harmless := s.judge(start, next); harmless && next.callee.overridable {
				queue = append(queue, stepsTo(s.ownMethods(next.callee.symbol.Short(), next.callee.shape), next.source)...)
			}
			continue
		}
		if s.walked[next.callee.function] || next.callee.guessed && !s.isReachable(next.callee.decl) {
			continue
		}
		s.walked[next.callee.function] = true
		if s.found != nil {
			s.patience--
		}
		if _, body := reach.PartsOf(next.callee.function); body != nil {
			queue = append(queue, s.stepsIn(next.callee.decl, body)...)
		} else {
			s.judge(start, step{unknown(), next.source})
		}
	}
}

// judge notes a step that is not own code, if it is the best obstacle so far.
func (s *search) judge(start token.Pos, next step) (harmless bool) {
	effect := effectOf(next.callee)
	certain := effect == knowledge.WritesCluster
	if certain || effect == knowledge.Anything && s.found == nil {
		s.found = &election.Outliving{
			Start: s.program.Position(start), Call: nameOf(next.source), At: s.program.Position(next.source.Pos()), Certain: certain,
		}
	}
	return !certain && effect != knowledge.Anything
}

// effectOf returns the effect of calling a value that is not an own function.
func effectOf(callee value) knowledge.Effect {
	switch {
	case callee.kind == libraryName:
		return knowledge.EffectOf(callee.symbol)
	case callee.isLibrary() && !callee.mayHoldOwnCode():
		return knowledge.EffectOf(callee.symbol) // such as a context.CancelFunc
	}
	return knowledge.Anything
}

// nameOf returns what a message calls a callee: the last name in it.
func nameOf(expr ast.Expr) string {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.CallExpr:
		return nameOf(expr.Fun)
	case *ast.IndexExpr:
		return nameOf(expr.X)
	case *ast.IndexListExpr:
		return nameOf(expr.X)
	}
	return "a function value"
}

// stepsIn returns what a function's body runs, that of its function literals included.
func (s *search) stepsIn(decl *program.Decl, body *ast.BlockStmt) []step {
	var steps []step
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.CallExpr:
			steps = append(steps, s.runBy(decl, node)...)
		case *ast.RangeStmt:
			if iterator := (operand{decl: decl, expr: node.X}); isFunction(iterator.typ()) {
				steps = append(steps, stepsTo(s.callees(iterator), node.X)...)
			}
		}
	}
	return steps
}

// runBy returns what one call runs: its callees, and what they are handed if they are a library's.
func (s *search) runBy(decl *program.Decl, call *ast.CallExpr) []step {
	if isBuiltinOrConversion(decl, call) {
		return nil
	}
	callees := s.callees(operand{decl: decl, expr: call.Fun})
	steps := stepsTo(callees, call.Fun)
	for _, handed := range s.argumentsOf(decl, call, callees) {
		if handed.to.isLibrary() && knowledge.CustodyOf(handed.to.symbol) != knowledge.RunsManaged {
			steps = append(steps, s.codeIn(handed)...)
		}
	}
	return steps
}

// callees returns what calling an expression may run. It is never empty.
func (s *search) callees(function operand) []value {
	var callees []value
	for _, v := range s.valuesOf(function) {
		// A named function type comes with the functions that it may hold.
		if v.kind != ownValue || !isFunction(v.typ) {
			callees = append(callees, v)
		}
	}
	return orUnknown(callees)
}

// startedBy returns the code that a handover lets a library run later.
func (s *search) startedBy(handed handover) []step {
	if handed.to.isLibrary() && !handed.kept && knowledge.CustodyOf(handed.to.symbol) != knowledge.RunsLater {
		return nil
	}
	return s.codeIn(handed)
}

// codeIn returns what the receiver of a handover can run through it.
func (s *search) codeIn(handed handover) []step {
	receiver := handed.to.symbol
	runsLater := handed.kept || knowledge.CustodyOf(receiver) == knowledge.RunsLater
	var code []value
	for _, v := range s.valuesOf(handed.operand) {
		switch {
		case v.kind == ownFunction:
			code = append(code, v)
		case v.kind == ownValue:
			code = append(code, s.exportedMethods(v.typ, receiver)...)
		case v.kind == unknownValue:
			// An unknown that is merely printed or encoded is not run.
			if handed.isCalled || knowledge.MayCallMethod(receiver, "Run") || runsLater {
				code = append(code, v)
			}
		case handed.isCalled:
			code = append(code, v)
		case runsLater && knowledge.HoldsManagedCode(v.symbol):
			code = append(code, unknown())
		}
	}
	return stepsTo(code, handed.expr)
}
