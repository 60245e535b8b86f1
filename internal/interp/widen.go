package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/trace"
)

// Bounds on the trial rounds of one loop.
const (
	// Past maxPasses, whole variables are exposed.
	maxPasses = 6
	// What still changes at lastPass is made anew in each round, behind an unknown pointer.
	lastPass = 2 * maxPasses
)

// A widening remembers what a loop changes, so that the next time it is reached
// one pass is enough. Without that, each level of nesting would double the work.
type widening struct {
	// locals are variables of the loop's own function, which may have been made anew since.
	locals map[types.Object]bool
	places []*Pointer
}

// loop runs round for any number of rounds. A round leaves the loop by arriving
// at exit or further out; if it returns, another follows. The current path stops.
func (m *Machine) loop(node ast.Node, exit *junction, round func()) {
	if m.Stopped() {
		return
	}
	m.frame.loops++
	m.thread.loops++
	// mine holds the unknowns that already stand for every round of this loop.
	mine := map[*Unknown]bool{}
	m.widenAsBefore(node, mine)
	for pass := 1; ; pass++ {
		head := m.junction()
		branch := &trace.Branch{Pos: node.Pos(), Incidental: true}
		m.assume(&Unknown{Pos: node.Pos()}, true, branch)
		first := m.link(trace.Point, node.Pos())
		round()
		if m.Stopped() {
			m.rewind(head)
			m.stopped = true
			break
		}
		m.linkTo(first)
		past := m.thread.history.value
		if !m.widenRound(node, head, mine, pass >= maxPasses) || pass == lastPass {
			m.followEarlierRounds(exit, past)
			if len(exit.arrivals) == 0 {
				m.halt()
			}
			m.stopped = true
			break
		}
		branch.Superseded = true
	}
	m.thread.loops--
	m.frame.loops--
}

// Repeat runs something any number of times, or not at all. node identifies it.
func (m *Machine) Repeat(node ast.Node, round func()) {
	if m.Stopped() {
		return
	}
	exit := m.junction()
	m.loop(node, exit, func() {
		m.leaveUnless(&Unknown{Pos: node.Pos()}, node.Pos(), exit)
		round()
	})
	m.meet(exit, nil)
}

// leaveUnless goes to the exit of a loop where cond does not hold.
func (m *Machine) leaveUnless(cond Value, pos token.Pos, exit *junction) {
	m.If(cond, pos, nil, func() Value {
		m.frame.jumps++
		m.arrive(exit, nil)
		return nil
	})
	// The rest of the round is inside the loop, and not merely past an early exit.
	if last := len(m.guards) - 1; !m.Stopped() && last >= 0 && m.guards[last].departure == exit.id {
		m.guards[last].Residual = false
	}
}

// followEarlierRounds notes that whatever leaves the loop may have run whole rounds first.
func (m *Machine) followEarlierRounds(exit *junction, past Value) {
	for i := range exit.arrivals {
		a := &exit.arrivals[i]
		at := slices.IndexFunc(a.changed, func(c change) bool { return c.cell == m.thread.history })
		if at < 0 {
			a.changed = append(a.changed, change{m.thread.history, past})
		} else {
			a.changed[at].value = past.(uniter).unite(a.changed[at].value)
		}
	}
}

func (m *Machine) widenAsBefore(node ast.Node, mine map[*Unknown]bool) {
	before := m.widened[node]
	if before == nil {
		m.widened[node] = &widening{locals: map[types.Object]bool{}}
		return
	}
	for _, p := range before.places {
		c := p.cell
		if current := m.frame.locals[c.object]; current != nil && before.locals[c.object] {
			c = current
		}
		place := &Pointer{c, p.path}
		old := m.peek(place)
		if u, done := old.(*Unknown); c.dead || done && mine[u] {
			continue
		}
		m.lose(old, node.Pos())
		widened := &Unknown{Pos: node.Pos(), Prior: old}
		mine[widened] = true
		m.set(c, m.with(c.value, p.path, widened, token.NoPos))
	}
	m.ticks += len(before.places)
}

// widenRound goes back to the head of the loop, in a state that also covers the
// end of the round just run. It reports whether that state is any wider.
func (m *Machine) widenRound(node ast.Node, head *junction, mine map[*Unknown]bool, giveUp bool) (wider bool) {
	// References that differ between rounds are no longer followed. Letting them escape can change more.
	for settled := 0; settled != len(m.trail) && !m.Stopped(); {
		settled = len(m.trail)
		for _, c := range m.changesSince(head.mark) {
			if _, isBag := c.value.(uniter); c.cell.born >= head.id || isBag {
				continue
			}
			m.widen(c.value, c.cell.value, &Pointer{cell: c.cell}, nil, func(_ *Pointer, before, after Value) Value {
				m.lose(before, node.Pos())
				m.lose(after, node.Pos())
				return before
			})
			if giveUp {
				m.lose(&Pointer{cell: c.cell}, node.Pos())
			}
		}
	}
	changed := m.changesSince(head.mark)
	for i, c := range changed {
		after := c.cell.value
		switch set, isBag := c.value.(uniter); {
		case c.cell == m.thread.history:
		case c.cell.born >= head.id, isExposed(&Pointer{cell: c.cell}):
			changed[i].value = after
		case isBag:
			changed[i].value = set.unite(after)
			_, isExposure := after.(*bag[*exposure])
			wider = wider || isExposure && changed[i].value != c.value
		default:
			changed[i].value = m.widen(c.value, after, &Pointer{cell: c.cell}, mine, func(p *Pointer, before, after Value) Value {
				wider = true
				m.widened[node].remember(p, m.frame)
				widened := &Unknown{Pos: node.Pos(), Prior: m.join(&Unknown{Pos: node.Pos()}, before, after)}
				mine[widened] = true
				return widened
			})
		}
	}
	m.rewind(head)
	for _, c := range changed {
		m.set(c.cell, c.value)
	}
	return wider
}

func (w *widening) remember(p *Pointer, f *frame) {
	local := p.cell.object != nil && f.locals[p.cell.object] == p.cell
	for _, old := range w.places {
		if (old.cell == p.cell || local && old.cell.object == p.cell.object) && slices.Equal(old.path, p.path) {
			return
		}
	}
	w.places = append(w.places, p)
	if local {
		w.locals[p.cell.object] = true
	}
}

// widen returns before, with each part that differs in after replaced by the result of differs.
// It leaves the unknowns in mine as they are.
func (m *Machine) widen(before, after Value, at *Pointer, mine map[*Unknown]bool, differs func(at *Pointer, before, after Value) Value) Value {
	if u, ok := before.(*Unknown); same(before, after) || ok && mine[u] {
		return before
	}
	if sb, sa, ok := asStructs(before, after); ok && same(sb.rest, sa.rest) {
		return m.zip(sb, sa, func(name string, x, y Value) Value {
			return m.widen(x, y, at.child(name), mine, differs)
		})
	}
	return differs(at, before, after)
}
