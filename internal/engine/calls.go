package engine

import (
	"go/ast"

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
}

// noteCallee ties a callee to the step at an index of the machine's, if the call has been recorded there.
func (r *run) noteCallee(index int, call *models.Call) {
	if index < len(r.m.Steps) && r.m.Steps[index].Pos == call.Pos && r.m.Steps[index].Kind != trace.Log {
		symbol, _ := r.opaque.Classify(call)
		r.callees[r.m.Steps[index]] = callee{symbol: symbol, expr: call.Expr}
	}
}

// A process is the trace.Program of one campaign.
type process struct {
	*run
	isPossible func(*trace.Guard) bool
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
	case !ok:
		return trace.Conduct{}
	case called.fn != nil:
		return trace.Conduct{Own: true, MayLast: knowledge.MayLast(knowledge.Symbol{Name: step.Name})}
	}
	isCall := step.Kind == trace.Unread || step.Kind == trace.Linger
	own := step.Kind == trace.Unread && p.mayBeOwn(called)
	return trace.Conduct{
		Serves: isCall && called.symbol.Pkg != "" && knowledge.Serves(called.symbol), MayLast: isCall && knowledge.MayLast(called.symbol),
		Own: own, ShutsDown: !own && knowledge.ShutsDown(called.symbol.Short()), Sets: knowledge.SetsVariable(called.symbol),
	}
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
