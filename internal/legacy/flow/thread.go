package flow

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
)

// A ThreadKind says how a thread was started.
type ThreadKind int

// The kinds of thread.
const (
	MainThread ThreadKind = iota // the entry point's
	Goroutine                    // by a go statement, which drops any result
	Callback                     // by code that was not read
	Detached                     // a command that is executed out of view
)

// A Thread is a sequence of steps. It is run at the point where it starts.
type Thread struct {
	Kind   ThreadKind
	Parent *Thread
	// Via is the library function that was given the callback, if that is known.
	Via knowledge.Symbol
	// Label is the client's to use. Threads that this one starts inherit it.
	Label string

	// Path is the one on which it starts.
	Path *Guard

	command *Command
	history *cell
	born    int
	// late is this thread or an ancestor, if that leads to something that matters at a time of its own.
	late    *Thread
	loops   int
	stopped bool // the current path goes no further
}

// Within reports whether t is ancestor or was started by it.
func (t *Thread) Within(ancestor *Thread) bool {
	return t != nil && (t == ancestor || t.Parent.Within(ancestor))
}

// A StepKind classifies what a program does.
type StepKind int

// The kinds of step.
const (
	Other StepKind = iota // a call of code that was not read
	Log                   // logging or flushing
	Exit                  // the process ends
	Block                 // the thread never goes on
	Wait                  // for an Event
	Fire                  // an Event: a cancel, close or send
	Store                 // to a variable that another thread can see
	Write                 // to the cluster
	Mark                  // the client's
)

// A Step is one thing that a program does.
type Step struct {
	Kind StepKind
	Name string
	Pos  token.Pos
	// Event is what is waited for or fired, or the context that a call was given.
	Event   *Event
	Stack   *Stack
	Path    *Guard
	Thread  *Thread
	Command *Command
	// Repeats is set inside a loop.
	Repeats bool
	// After holds the steps with an Event, and the marks, that may come before it.
	After []*Step
}

// Follows reports whether the step may come after earlier, in its thread or in one started later.
func (s *Step) Follows(earlier *Step) bool { return slices.Contains(s.After, earlier) }

// An Event is the end of a context, or a channel that becomes ready.
type Event struct {
	// Signal is set if SIGTERM fires it.
	Signal bool
	// Opaque is set if code that was not read may fire it.
	Opaque bool
	// Parents are the events that fire it.
	Parents []*Event
	// Either is set if it is just one of its Parents, depending on the path.
	Either bool
	// Firings are the steps that fire it.
	Firings []*Step

	// Cancelable is set if it has a cancel function.
	Cancelable bool

	channel bool // any holder can fire it
}

// history is the part of its past that a thread remembers.
type history struct{ steps []*Step }

func (h *history) union(other *history) *history {
	steps := slices.Clip(h.steps)
	for _, step := range other.steps {
		if !slices.Contains(h.steps, step) {
			steps = append(steps, step)
		}
	}
	return &history{steps}
}

func (m *Machine) past() []*Step { return m.thread.history.value.(*history).steps }

func (m *Machine) remember(step *Step) {
	m.set(m.thread.history, &history{append(slices.Clip(m.past()), step)})
}

// AfterMark reports whether the current point may follow a step that the client has marked.
func (m *Machine) AfterMark() bool { return m.marks() > 0 }

func (m *Machine) marks() (n int) {
	for _, step := range m.past() {
		if step.Kind == Mark {
			n++
		}
	}
	return n
}

func (m *Machine) record(kind StepKind, pos token.Pos, name string) *Step {
	t := m.thread
	step := &Step{Kind: kind, Name: name, Pos: pos, Stack: m.frame.stack, Path: m.path, Thread: t, Command: t.command, Repeats: t.loops > 0, After: m.past()}
	m.Steps = append(m.Steps, step)
	if kind != Log && kind != Exit && kind != Store {
		m.work++
	}
	return step
}

// Mark records a step of the client's, which the later ones then follow.
func (m *Machine) Mark(pos token.Pos, name string) *Step {
	step := m.record(Mark, pos, name)
	m.remember(step)
	return step
}

// Exit ends the process.
func (m *Machine) Exit(pos token.Pos, name string) {
	m.record(Exit, pos, name)
	m.thread.stopped = true
}

// Command returns the command of a command-line library that is being run, or nil.
func (m *Machine) Command() *Command { return m.thread.command }

// Spawn calls fn on a new thread.
func (m *Machine) Spawn(t *Thread, fn Value, pos token.Pos, args ...Value) {
	m.start(t, fn, &Call{Pos: pos, Args: args})
}

func (m *Machine) start(t *Thread, fn Value, call *Call) {
	if t.late = m.thread.late; t.Label == "" && t.late == nil && slices.ContainsFunc(Alternatives(fn), m.leadsOn) {
		t.late = t
	}
	m.spawn(t, func() { m.apply(fn, call) })
}

func (m *Machine) spawn(t *Thread, run func()) {
	parent := m.thread
	t.Parent, t.command, t.born = parent, parent.command, m.clock
	t.history = m.newCell(parent.history.value)
	if t.Label == "" {
		t.Label = parent.Label
	}
	if t.Kind != Detached {
		m.lastSpawn = m.clock
	}
	m.thread = t
	m.sometimes(token.NoPos, func() {
		t.Path = m.path
		run()
		t.stopped = false
	})
	m.thread = parent
}

// EventOf returns the event of a context or channel.
func EventOf(v Value) *Event {
	var events []*Event
	for _, alternative := range Alternatives(v) {
		switch alternative := alternative.(type) {
		case *Zero:
		case *Unknown:
			if alternative.event == nil {
				alternative.event = &Event{Opaque: true}
			}
			events = append(events, alternative.event)
		default:
			events = append(events, &Event{Opaque: true})
		}
	}
	if _, shared := v.(*provisional); len(events) == 1 && !shared {
		return events[0]
	}
	_, shared := v.(*provisional)
	return &Event{Parents: events, Either: true, Opaque: len(events) == 0 || shared}
}

// NewContext returns a context that ends with event.
func NewContext(event *Event, pos token.Pos) *Unknown {
	ctx := NewObject(knowledge.Symbol{Pkg: "context", Name: "Context"}, pos)
	ctx.event = event
	return ctx
}

func (m *Machine) wait(channel Value, pos token.Pos) {
	step := m.record(Wait, pos, "a wait")
	step.Event = EventOf(channel)
	m.remember(step)
}

func (m *Machine) fire(channel Value, pos token.Pos, name string) {
	step := m.record(Fire, pos, name)
	for _, alternative := range Alternatives(channel) {
		step.Event = EventOf(alternative)
		step.Event.Firings = append(step.Event.Firings, step)
	}
}

// cancelable returns a context that ends with event, and a function that fires it.
func (m *Machine) cancelable(event *Event, pos token.Pos) Value {
	ctx := NewContext(event, pos)
	cancel := Native(func(call *Call) Value {
		m.fire(ctx, call.Pos, "cancel")
		return &Unknown{}
	})
	cancel.cancels, event.Cancelable = true, true
	return Tuple(ctx, cancel)
}

// catchesTermination reports whether a list of signals includes SIGTERM, or may.
func catchesTermination(signals []Value) bool {
	return len(signals) == 0 || slices.ContainsFunc(signals, func(v Value) bool {
		u, ok := v.(*Unknown)
		return !ok || !u.isSymbol || u.From.Name == "SIGTERM"
	})
}
