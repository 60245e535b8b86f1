package interp

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/trace"
)

// A junction is a point where paths meet: the end of a branch, a loop, a function or a thread.
// It is made where they part, and remembers the state there.
type junction struct {
	// id is greater for a junction that lies further in.
	id int
	// These are the lengths of the trail, the guards and the departures when it was made.
	mark, depth, departures int
	// exclusive is set if no two arrivals share any of the way, as with the arms of a branch.
	exclusive bool
	arrivals  []arrival
	latest    []*trace.Step
}

// An arrival is the state in which one path came to a junction.
type arrival struct {
	guards  []guard // those added since the junction was made
	clock   int
	changed []change
	result  Value
	latest  []*trace.Step
}

func (m *Machine) junction() *junction {
	m.clock++
	return &junction{id: m.clock, mark: len(m.trail), depth: len(m.guards), departures: len(m.departures), latest: m.latest}
}

// arrive ends the current path at j.
func (m *Machine) arrive(j *junction, result Value) {
	a := arrival{guards: slices.Clone(m.guards[j.depth:]), clock: m.clock, changed: m.changesSince(j.mark), result: result, latest: m.latest}
	for i, c := range a.changed {
		a.changed[i].value = c.cell.value
	}
	m.ticks += len(a.guards) / 8
	j.arrivals = append(j.arrivals, a)
	m.departures, m.stopped = append(m.departures, j.id), true
}

// rewind returns to the state in which j was made.
func (m *Machine) rewind(j *junction) {
	m.undo(j.mark)
	m.truncate(j.depth)
	m.stopped, m.latest = false, j.latest
}

// meet joins the current path, if it goes on, with those that have arrived at j. It returns their joined result.
func (m *Machine) meet(j *junction, result Value) Value {
	if len(j.arrivals) == 0 {
		return result
	}
	if !m.stopped {
		m.arrive(j, result)
	}
	return m.merge(j)
}

// merge goes on from j in the joined state of its arrivals, and returns their joined result.
func (m *Machine) merge(j *junction) Value {
	arrivals := slices.DeleteFunc(j.arrivals, arrival.isVoid)
	j.arrivals = nil
	departure, departed := m.settleDepartures(j)
	m.rewind(j)
	if len(arrivals) == 0 {
		m.stopped = true
		return nil
	}
	m.latest = latestOf(arrivals)
	conds := make([]Value, len(arrivals))
	for i, a := range arrivals[:len(arrivals)-1] {
		conds[i] = m.distinguishing(a.guards, j)
	}
	m.mergeCells(j, arrivals, conds)
	var result Value
	for i, a := range slices.Backward(arrivals) {
		result = m.join(conds[i], a.result, result)
	}
	if departed {
		m.assumeArrived(arrivals, departure)
	}
	m.escapeLost()
	return result
}

// isVoid reports whether the path was only a trial, or dead code.
func (a arrival) isVoid() bool {
	for _, g := range a.guards {
		if g.Branch.Superseded || g.Branch.Dead {
			return true
		}
	}
	return false
}

// settleDepartures forgets the jumps that end at j. It returns the innermost target of the others, if there are any.
func (m *Machine) settleDepartures(j *junction) (innermost int, departed bool) {
	kept := m.departures[:j.departures]
	for _, id := range m.departures[j.departures:] {
		if id < j.id && !slices.Contains(kept[j.departures:], id) {
			kept = append(kept, id)
			innermost, departed = max(innermost, id), true
		}
	}
	m.departures = kept
	return innermost, departed
}

// distinguishing returns a condition that tells a path from those that arrive at j later.
// A residual guard is not needed if the paths that fail it have arrived already, or never will.
func (m *Machine) distinguishing(guards []guard, j *junction) Value {
	var cond Value = Bool(true)
	for _, g := range guards {
		if !g.Residual || g.departure > j.id {
			cond = m.And(cond, m.literal(g))
		}
	}
	return cond
}

// literal returns the condition of a guard, negated if the path takes its other side.
func (m *Machine) literal(g guard) Value {
	if g.Holds {
		return m.Cond(g.Guard)
	}
	return m.Not(m.Cond(g.Guard))
}

func (m *Machine) mergeCells(j *junction, arrivals []arrival, conds []Value) {
	if len(arrivals) == 1 {
		for _, c := range arrivals[0].changed {
			m.set(c.cell, c.value)
		}
		return
	}
	var cells []*cell
	values := map[*cell][]Value{}
	for i, a := range arrivals {
		for _, c := range a.changed {
			if c.cell.dead {
				continue
			}
			if values[c.cell] == nil {
				values[c.cell], cells = make([]Value, len(arrivals)), append(cells, c.cell)
			}
			values[c.cell][i] = c.value
		}
	}
	for _, c := range cells {
		var joined Value
		for i, a := range slices.Backward(arrivals) {
			v := values[c][i]
			if mayExist := c.born < j.id || !j.exclusive && c.born <= a.clock; v == nil && mayExist {
				v = c.value
			}
			joined = m.join(conds[i], v, joined)
		}
		m.set(c, joined)
	}
}

// assumeArrived keeps, past a merge, that the program came by one of the arrivals and by no path that departed.
func (m *Machine) assumeArrived(arrivals []arrival, departure int) {
	common := arrivals[0].guards
	for _, a := range arrivals[1:] {
		shared := 0
		for shared < min(len(common), len(a.guards)) && common[shared].Guard == a.guards[shared].Guard {
			shared++
		}
		common = common[:shared]
	}
	for _, g := range common {
		m.assumeResidual(m.Cond(g.Guard), g.Holds, g.Branch, departure)
	}
	var either Value = Bool(false)
	for _, a := range arrivals {
		var all Value = Bool(true)
		for _, g := range a.guards[len(common):] {
			all = m.And(all, m.literal(g))
		}
		either = m.Or(either, all)
	}
	if _, trivial := Constant(either); !trivial {
		m.assumeResidual(either, true, &trace.Branch{Incidental: true}, departure)
	}
}

func (m *Machine) escapeLost() {
	for len(m.lost) > 0 && !m.stopped {
		v := m.lost[len(m.lost)-1]
		m.lost = m.lost[:len(m.lost)-1]
		m.lose(v, token.NoPos)
	}
}
