package interp

import (
	"go/token"

	"github.com/lelint/lelint/internal/trace"
)

// A thread is a trace.Thread that is being run.
type thread struct {
	*trace.Thread
	fn   Value
	args []Value
	// leads is set if its function, or that of an ancestor, is a lead.
	leads bool
	// born is the clock when it started. Older variables are shared with other threads.
	born int
	// base is the frame that started it.
	base *frame
	// end is where all its paths meet; nil for the main thread.
	end *junction
	// history holds a bag of the steps that later ones can follow.
	history *cell
	// regions are its own, unless it is the main thread, and then one for each function under way that may recover.
	regions []*region
	loops   int
	// rereads is set if it stores to a shared variable that it has read, so that a second run could differ.
	rereads    bool
	distrusted bool
	unwinding  bool
}

// A region collects the stores of some code to the variables that are older than it.
type region struct {
	born   int
	writes []*Pointer
	seen   map[Address]bool
}

func (m *Machine) newRegion() *region {
	m.clock++
	return &region{born: m.clock, seen: map[Address]bool{}}
}

// Spawn calls fn on a new thread, on a library's behalf.
func (m *Machine) Spawn(t *trace.Thread, fn Value, pos token.Pos, args ...Value) {
	t.Pos = pos
	m.start(t, fn, &Call{Pos: pos, Args: args})
}

// start runs a thread to its end, and exposes the shared variables that it has stored to.
func (m *Machine) start(t *trace.Thread, fn Value, call *Call) {
	if m.Stopped() {
		return
	}
	t.Parent, t.Stack, t.Leading = m.thread.Thread, m.frame.stack, t.Leading || m.thread.Leading
	t.Repeats = m.thread.loops > 0
	m.Threads = append(m.Threads, t)
	for pass := 1; ; pass++ {
		branch := &trace.Branch{Pos: t.Pos, Incidental: true}
		ran := m.runThread(t, fn, call, branch)
		how := &Escape{Own: true, Pos: t.Pos}
		m.escaping(how, func(e *escaper) {
			for _, p := range ran.regions[0].writes {
				e.place(p, nil)
			}
		})
		// A callback can run again. What it changed is exposed now, so that one more run covers all later ones.
		if t.Kind != trace.Callback || !ran.rereads || pass == maxPasses || m.Stopped() {
			return
		}
		branch.Superseded = true
	}
}

func (m *Machine) runThread(t *trace.Thread, fn Value, call *Call, branch *trace.Branch) *thread {
	parent := m.thread
	end := m.junction()
	own := m.newRegion()
	running := &thread{
		Thread: t, fn: fn, args: call.Args, leads: parent.leads || m.Leads(fn), born: own.born, base: m.frame, end: end,
		history: m.newCell(parent.history.value), regions: []*region{own},
	}
	m.assume(&Unknown{Pos: t.Pos}, true, branch)
	t.Path, m.thread = m.Path(), running
	t.Start = m.link(trace.Point, t.Pos)
	result := m.apply(fn, call)
	if t.Kind == trace.Callback && !isPlain(result) {
		m.lose(result, t.Pos)
	}
	if !m.stopped {
		m.linkEnd(result)
		m.arrive(end, nil)
	}
	m.thread = parent
	// The thread may not have run yet, and none of its paths holds up its parent.
	m.rewind(end)
	m.arrive(end, nil)
	m.departures = m.departures[:end.departures]
	m.merge(end)
	m.latest = end.latest
	return running
}

// Detach runs something that code out of view will run later, by itself, and then forgets its effects.
func (m *Machine) Detach(pos token.Pos, run func()) {
	parent := m.thread
	start := m.junction()
	m.assume(&Unknown{Pos: pos}, true, &trace.Branch{Pos: pos, Incidental: true})
	t := &trace.Thread{Kind: trace.Detached, Parent: parent.Thread, Pos: pos, Stack: m.frame.stack, Path: m.Path()}
	m.thread = &thread{Thread: t, base: m.frame, history: m.newCell(&bag[*trace.Step]{})}
	m.latest = nil
	t.Start = m.link(trace.Point, pos)
	run()
	m.linkEnd(nil)
	m.thread = parent
	m.rewind(start)
	m.departures = m.departures[:start.departures]
}

// halt ends the current path for good. What a thread has stored by then is still seen by the others.
func (m *Machine) halt() {
	if m.thread.end != nil {
		m.arrive(m.thread.end, nil)
	} else {
		m.departures, m.stopped = append(m.departures, 0), true
	}
}
