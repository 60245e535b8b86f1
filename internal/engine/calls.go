package engine

import (
	"go/ast"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// A callee is what a step calls without reading it: a library, a value that is not known, or skipped own code.
type callee struct {
	symbol knowledge.Symbol
	// expr is the call, or nil. fn is set for own code instead.
	expr *ast.CallExpr
	fn   *interp.Func
	args []interp.Value
}

// variable names what a function or method of sync/atomic works on.
func (c callee) variable() string {
	if c.expr == nil {
		return ""
	}
	if method, ok := c.expr.Fun.(*ast.SelectorExpr); ok && c.symbol.Receiver() != "" {
		return interp.VariableName(method.X)
	}
	if len(c.expr.Args) == 0 {
		return ""
	}
	return interp.VariableName(c.expr.Args[0])
}

// noteCallee ties a callee to the step at an index of the machine's, if the call has been recorded there.
func (r *run) noteCallee(index int, call *models.Call) {
	if index >= len(r.m.Steps) {
		return
	}
	// A step on another thread is that of a function which the call was given.
	if step := r.m.Steps[index]; step.Pos == call.Pos && step.Kind != trace.Log && step.Thread == r.m.Thread() {
		symbol, _ := r.opaque.Classify(call)
		r.callees[step] = callee{symbol: symbol, expr: call.Expr, args: call.Args}
	}
}

// A process is the trace.Program of one campaign.
type process struct {
	*run
	isPossible func(*trace.Guard) bool
	identity   interp.Value
}

func (p process) IsPossible(path *trace.Guard) bool { return p.isPossible(path) }

func (p process) ContextOf(mark *trace.Step) *trace.Event {
	for _, site := range p.elections.Sites {
		for _, campaign := range site.Campaigns {
			if campaign.End == mark {
				return campaign.Context
			}
		}
	}
	return &trace.Event{}
}

func (p process) ConductOf(step *trace.Step) trace.Conduct {
	called, ok := p.callees[step]
	switch {
	case step.Kind == trace.Store:
		return trace.Conduct{Sets: true, Variable: step.Name}
	case !ok:
		return trace.Conduct{}
	case step.Kind == trace.Write:
		return trace.Conduct{OnOwnPod: slices.ContainsFunc(called.args, p.isInIdentity)}
	case knowledge.SetsVariable(called.symbol):
		return trace.Conduct{Sets: true, Variable: called.variable()}
	case called.fn != nil:
		return trace.Conduct{Own: true, MayLast: knowledge.MayLast(knowledge.Symbol{Name: step.Name})}
	}
	isCall := step.Kind == trace.Unread || step.Kind == trace.Linger
	own := step.Kind == trace.Unread && p.mayBeOwn(called)
	return trace.Conduct{
		Serves: isCall && called.symbol.Pkg != "" && knowledge.Serves(called.symbol), MayLast: isCall && knowledge.MayLast(called.symbol),
		Own: own, ShutsDown: !own && knowledge.ShutsDown(called.symbol.Short()),
	}
}

func (p process) Changes(step *trace.Step, variable string) bool {
	called := p.callees[step]
	if called.fn == nil {
		return p.ConductOf(step).Variable == variable
	}
	isVariable := func(expr ast.Expr) bool { return interp.VariableName(expr) == variable }
	for node := range ast.Preorder(called.fn.Syntax()) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if slices.ContainsFunc(node.Lhs, isVariable) {
				return true
			}
		case *ast.SelectorExpr:
			if node.Sel.Name == "Store" && isVariable(node.X) {
				return true
			}
		}
	}
	return false
}

// isInIdentity reports whether the elector's identity is made from a value that is not constant, such as the pod's name.
func (p process) isInIdentity(name interp.Value) (found bool) {
	interp.Walk(func(part interp.Value) bool {
		switch part := part.(type) {
		case *interp.Input:
			other, ok := name.(*interp.Input)
			found = found || ok && other.Kind == part.Kind && other.Name == part.Name && other.Flag == part.Flag
		case *interp.Unknown:
			other, ok := name.(*interp.Unknown)
			found = found || ok && (other == part || part.From == other.From && knowledge.Symbol(part.From) == knowledge.Hostname())
		case *interp.Choice:
			found = found || name == interp.Value(part)
		}
		return !found
	}, p.identity)
	return found
}

// mayBeOwn reports whether a call that has no known callee may be one of own code.
func (p process) mayBeOwn(called callee) bool {
	if called.symbol.Name == "" {
		return true
	}
	return called.expr != nil && p.ownDeclAt(calledObject(p.prog.DeclAt(called.expr.Pos()), called.expr)) != nil
}

func (p process) ReachOf(step *trace.Step) trace.Reach {
	called, ok := p.callees[step]
	search := &reachSearch{run: p.run, seen: map[ast.Node]bool{}}
	switch {
	case !ok:
		search.Ends = step.Kind == trace.Unread
	case called.fn != nil:
		search.function(called.fn.Decl(), called.fn.Syntax())
	case step.Kind != trace.Unread, called.symbol.Pkg != "" && !p.mayBeOwn(called):
		search.library(called.symbol)
		// Further down, such a call is part of stopping the work. In the callback itself, it may be the whole answer to the loss.
		if step.Stack != nil && step.Stack.Parent == step.Thread.Stack {
			isUnknown := step.Kind == trace.Unread && !knowledge.IgnoresSignals(called.symbol.Pkg)
			search.Ends = search.Ends || isUnknown || knowledge.MayFailProbe(called.symbol)
		}
	case called.expr == nil:
		search.Ends = true
	default:
		search.call(p.prog.DeclAt(called.expr.Pos()), nil, called.expr)
	}
	return search.Reach
}

func (p process) EndsAfterWork(step *trace.Step) bool {
	called, ok := p.callees[step]
	switch {
	case !ok || step.Kind == trace.Exit:
		return false
	case called.fn != nil:
		return p.exitsInOwnBody(called.fn.Decl(), called.fn.Syntax())
	case called.symbol.Name == "":
		// The function may be the callback itself, from a caller that is not in view.
		return !p.entry.IsMain() || step.Stack == step.Thread.Stack
	}
	return knowledge.MayEndProcess(called.symbol.Short())
}

func (p process) MayActOn(channel *trace.Event) bool {
	for _, holder := range p.holders[channel] {
		if holder == nil || p.actsOnReceive(p.prog.DeclAt(holder.Pos()), holder, maxHandOffs) {
			return true
		}
	}
	return false
}
