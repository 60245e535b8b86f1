package interp

import (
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
	if !branch.Incidental {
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

// linkEnd marks the end of the current thread. A manager takes the result for an error.
func (m *Machine) linkEnd(result Value) {
	if m.thread.Once && result != nil {
		latest, depth := m.latest, len(m.guards)
		m.assume(m.IsNil(result), false, &trace.Branch{Pos: m.thread.Pos, Incidental: true})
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
