package interp

import (
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// maxDeductions bounds the work of deciding one condition.
const maxDeductions = 200

// pathCondition is what holds at the current point.
type pathCondition struct {
	guards []guard
	// facts holds the conditions of the guards, and all that plainly follows from them.
	facts map[Value]bool
	// learned lists the keys of facts in the order in which they were added.
	learned []Value
	// conds holds the condition of every guard so far, by its ID.
	conds []Value
	// departures holds the id of the junction that each path has jumped to, or 0 if it ended.
	departures []int
}

type guard struct {
	*trace.Guard
	// learned is the length of pathCondition.learned before it.
	learned int
	// departure is, for a residual guard, the innermost junction to which a path went instead.
	departure int
}

// Path returns the conditions that hold at the current point.
func (p *pathCondition) Path() *trace.Guard {
	if len(p.guards) == 0 {
		return nil
	}
	return p.guards[len(p.guards)-1].Guard
}

// isWithin reports whether the current path has come by way of another.
func (p *pathCondition) isWithin(path *trace.Guard) bool {
	for path != nil && path.Residual { // a merge makes these anew
		path = path.Parent
	}
	for _, g := range p.guards {
		if g.Guard == path {
			return true
		}
	}
	return path == nil
}

// Cond returns the condition of a guard.
func (p *pathCondition) Cond(g *trace.Guard) Value { return p.conds[g.ID] }

// assume adds a guard to the path.
func (p *pathCondition) assume(cond Value, holds bool, branch *trace.Branch) {
	g := &trace.Guard{ID: len(p.conds), Branch: branch, Holds: holds, Parent: p.Path()}
	p.conds = append(p.conds, cond)
	p.guards = append(p.guards, guard{Guard: g, learned: len(p.learned)})
	p.learn(cond, holds)
}

// assumeResidual adds a guard that holds because the other paths have departed.
func (p *pathCondition) assumeResidual(cond Value, holds bool, branch *trace.Branch, departure int) {
	p.assume(cond, holds, branch)
	last := &p.guards[len(p.guards)-1]
	last.Residual, last.departure = true, departure
}

func (p *pathCondition) learn(cond Value, holds bool) {
	if _, known := p.facts[cond]; known {
		return
	}
	p.facts[cond], p.learned = holds, append(p.learned, cond)
	op, ok := cond.(*Op)
	switch {
	case !ok:
	case op.Name == symbolic.Not:
		p.learn(op.Args[0], !holds)
	case op.Name == symbolic.And && holds, op.Name == symbolic.Or && !holds:
		p.learn(op.Args[0], holds)
		p.learn(op.Args[1], holds)
	}
}

func (p *pathCondition) forget(learned int) {
	for _, cond := range p.learned[learned:] {
		delete(p.facts, cond)
	}
	p.learned = p.learned[:learned]
}

// truncate drops all but the first depth guards.
func (p *pathCondition) truncate(depth int) {
	if depth < len(p.guards) {
		p.forget(p.guards[depth].learned)
		p.guards = p.guards[:depth]
	}
}

// supposing evaluates something without effects as if cond were known.
func (p *pathCondition) supposing(cond Value, holds bool, evaluate func() Value) Value {
	learned := len(p.learned)
	p.learn(cond, holds)
	v := evaluate()
	p.forget(learned)
	return v
}

// decided returns the value of a condition, if it is constant or the path settles it.
func (p *pathCondition) decided(cond Value) (holds, known bool) {
	budget := maxDeductions
	return p.deduce(cond, &budget)
}

func (p *pathCondition) deduce(cond Value, budget *int) (holds, known bool) {
	if value, constant := Constant(cond); constant {
		return value.True(), true
	}
	if holds, known = p.facts[cond]; known {
		return holds, true
	}
	op, ok := cond.(*Op)
	if *budget--; !ok || *budget < 0 {
		return false, false
	}
	switch op.Name {
	case symbolic.Not:
		holds, known = p.deduce(op.Args[0], budget)
		return !holds, known
	case symbolic.And, symbolic.Or:
		decisive := op.Name == symbolic.Or
		x, xKnown := p.deduce(op.Args[0], budget)
		if xKnown && x == decisive {
			return x, true
		}
		y, yKnown := p.deduce(op.Args[1], budget)
		return y, yKnown && (xKnown || y == decisive)
	}
	return false, false
}

// refine resolves the choices at the top of v that the path settles.
func (p *pathCondition) refine(v Value) Value {
	for {
		choice, ok := v.(*Choice)
		if !ok {
			return v
		}
		holds, known := p.decided(choice.Cond)
		if !known {
			return v
		}
		if v = choice.Else; holds {
			v = choice.Then
		}
	}
}
