package interp

import (
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/trace"
)

// fork runs then where cond holds and otherwise where it does not, and joins
// their states and results. Either may be nil, and may return nil.
func (m *Machine) fork(cond Value, branch *trace.Branch, then, otherwise func() Value) Value {
	if m.Stopped() {
		return nil
	}
	arms := [2]func() Value{then, otherwise}
	run := func(arm func() Value) Value {
		if arm == nil {
			return nil
		}
		return arm()
	}
	if holds, known := m.decided(cond); known && holds {
		return run(then)
	} else if known {
		return run(otherwise)
	}
	m.Tested = append(m.Tested, cond)
	end := m.junction()
	end.exclusive = true
	for i, arm := range arms {
		m.assume(cond, i == 0, branch)
		m.linkArm(branch)
		work, jumps := m.work, m.frame.jumps
		result := run(arm)
		branch.Arms[i] = trace.Arm{Fails: m.stopped && m.frame.jumps == jumps, Works: m.work > work}
		if !m.stopped {
			m.arrive(end, result)
		}
		m.rewind(end)
	}
	return m.merge(end)
}

// If runs then where cond holds and otherwise where it does not, on a library's behalf. Either may be nil.
func (m *Machine) If(cond Value, pos token.Pos, then, otherwise func() Value) Value {
	return m.fork(m.truth(cond), &trace.Branch{Pos: pos, Incidental: true}, then, otherwise)
}

// IfFailed runs then where err is not nil, on a library's behalf.
func (m *Machine) IfFailed(err Value, pos token.Pos, then func()) {
	m.fork(m.IsNil(err), &trace.Branch{Pos: pos, Incidental: true, OnError: [2]bool{false, true}}, nil, func() Value {
		then()
		return nil
	})
}

// Split runs apply for each alternative of v, on the path where v is that, and joins the results.
func (m *Machine) Split(v Value, pos token.Pos, apply func(Value) Value) Value {
	v = m.refine(v)
	choice, ok := v.(*Choice)
	if !ok {
		return apply(v)
	}
	return m.fork(choice.Cond, &trace.Branch{Pos: pos},
		func() Value { return m.Split(choice.Then, pos, apply) },
		func() Value { return m.Split(choice.Else, pos, apply) })
}

// OneOf runs just one of n things, without knowing which.
func (m *Machine) OneOf(n int, pos token.Pos, run func(i int) Value) Value {
	// Halving keeps the paths short, and the merges few.
	var between func(low, high int) Value
	between = func(low, high int) Value {
		if high-low == 1 {
			return run(low)
		}
		middle := (low + high) / 2
		return m.If(&Unknown{Pos: pos}, pos, func() Value { return between(low, middle) }, func() Value { return between(middle, high) })
	}
	if n == 0 {
		return nil
	}
	return between(0, n)
}

// visitDead runs code that a constant condition shuts out, if it is a lead, and
// then forgets its effects. The Host meets it on a path that IsDead.
func (m *Machine) visitDead(cond token.Pos, stmts ...ast.Stmt) {
	leads := false
	for _, stmt := range stmts {
		leads = leads || stmt != nil && m.host.Leads(m.frame.decl, stmt)
	}
	if !leads {
		return
	}
	f := m.frame
	stopped, steps, work, jumps, deferred := m.stopped, len(m.Steps), m.work, f.jumps, len(f.deferred)
	start := m.junction()
	m.stopped = false
	m.assume(Bool(false), true, &trace.Branch{Pos: cond, Dead: true})
	m.block(stmts)
	m.rewind(start)
	m.departures = m.departures[:start.departures]
	m.stopped, m.Steps, m.work, f.jumps, f.deferred = stopped, m.Steps[:steps], work, jumps, f.deferred[:deferred]
}
