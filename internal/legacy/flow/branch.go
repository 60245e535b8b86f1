package flow

import (
	"go/token"
	"slices"
)

// A Guard is a condition that holds at some point of the program, linked to those before it.
type Guard struct {
	Cond   Value
	Holds  bool
	Parent *Guard
	// Residual is set past the end of a branch whose other arm did not get there.
	Residual bool

	branch *branch
	depth  int
}

// A branch is a two-way decision in the source.
type branch struct {
	pos        token.Pos
	errorTest  bool
	incidental bool // not a decision: the body of a loop, or a case of a select
	arms       [2]Arm
}

// An Arm says how one side of a branch went.
type Arm struct {
	// Fails is set if it only exits, blocks for ever or returns an error.
	Fails bool
	// Works is set if it does more than log.
	Works bool
}

// Pos returns the position of the condition.
func (g *Guard) Pos() token.Pos { return g.branch.pos }

// Incidental reports whether the guard is a test of an error, the body of a
// loop or a case of a select, and so no decision about what the program should do.
func (g *Guard) Incidental() bool { return g.branch.errorTest || g.branch.incidental }

// Other describes the arm that was not taken. It is complete once the run is.
func (g *Guard) Other() Arm {
	if g.Holds {
		return g.branch.arms[1]
	}
	return g.branch.arms[0]
}

// IsDead reports whether a constant condition keeps the program off the path.
func (g *Guard) IsDead() bool {
	for ; g != nil; g = g.Parent {
		if _, constant := g.Cond.(*Const); constant {
			return true
		}
	}
	return false
}

// Excludes reports whether two paths take different arms of one branch.
func (g *Guard) Excludes(other *Guard) bool {
	for a := g; a != nil; a = a.Parent {
		for b := other; b != nil; b = b.Parent {
			if a.branch == b.branch && a.Holds != b.Holds {
				return true
			}
		}
	}
	return false
}

// Implies reports whether a program that is on path g and goes on must also
// come to other: other is inside no arm that g is not.
func (g *Guard) Implies(other *Guard) bool {
	for b := other; b != nil; b = b.Parent {
		shared := b.Residual
		for a := g; a != nil && !shared; a = a.Parent {
			shared = a.branch == b.branch && a.Holds == b.Holds
		}
		if !shared {
			return false
		}
	}
	return true
}

func (g *Guard) level() int {
	if g == nil {
		return 0
	}
	return g.depth
}

// since returns the guards that were added to base, oldest first.
func (g *Guard) since(base *Guard) []*Guard {
	var added []*Guard
	for ; g.level() > base.level(); g = g.Parent {
		added = append(added, g)
	}
	slices.Reverse(added)
	return added
}

func (m *Machine) assume(guard Guard) {
	guard.Parent, guard.depth = m.path, m.path.level()+1
	m.path = &guard
}

// decided returns the value of a condition, if it is constant or the path settles it.
func (m *Machine) decided(cond Value) (holds, known bool) {
	if holds, known = constantTruth(cond); known {
		return holds, true
	}
	cond, positive := unnegated(cond)
	for g := m.path; g != nil && !known; g = g.Parent {
		consequences(g.Cond, g.Holds, func(fact Value, is bool) {
			if fact == cond {
				holds, known = is == positive, true
			}
		})
	}
	return holds, known
}

// consequences reports each thing that follows from the truth of cond.
func consequences(cond Value, holds bool, report func(fact Value, holds bool)) {
	cond, positive := unnegated(cond)
	holds = holds == positive
	report(cond, holds)
	if op, ok := cond.(*Op); ok && (op.Name == opAnd && holds || op.Name == opOr && !holds) {
		for _, arg := range op.Args {
			consequences(arg, holds, report)
		}
	}
}

// fork runs then where cond holds and otherwise where it does not, and joins the
// states. Either may be nil.
func (m *Machine) fork(cond Value, b *branch, then, otherwise func()) {
	arms := [2]func(){then, otherwise}
	if holds, known := m.decided(cond); known {
		if !holds {
			then = otherwise
		}
		if then != nil {
			then()
		}
		return
	}
	m.use(cond, true)
	join := m.junction()
	join.exclusive = true
	var survivor []*Guard
	for i, run := range arms {
		m.assume(Guard{Cond: cond, Holds: i == 0, branch: b})
		work, jumps := m.work, m.frame.jumps
		if run != nil {
			run()
		}
		b.arms[i] = Arm{Fails: m.thread.stopped && m.frame.jumps == jumps, Works: m.work > work}
		if !m.thread.stopped {
			survivor = m.path.since(join.path)
			m.arrive(join, nil)
		}
		m.rewind(join)
	}
	m.merge(join)
	if len(join.arrivals) == 1 {
		for _, guard := range survivor {
			m.assume(Guard{Cond: guard.Cond, Holds: guard.Holds, Residual: true, branch: guard.branch})
		}
	}
}

// choosing returns then's result where cond holds and otherwise's where it does not.
func (m *Machine) choosing(cond Value, pos token.Pos, then, otherwise func() Value) Value {
	result := m.newCell(nil)
	m.fork(cond, &branch{pos: pos}, func() { m.set(result, then()) }, func() { m.set(result, otherwise()) })
	if result.value == nil {
		return &Unknown{Pos: pos}
	}
	return result.value
}
