package interp

import (
	"go/token"

	"github.com/lelint/lelint/internal/trace"
)

func (m *Machine) past() *bag[*trace.Step] { return m.thread.history.value.(*bag[*trace.Step]) }

// remember makes the later steps of the thread follow this one.
func (m *Machine) remember(step *trace.Step) { m.set(m.thread.history, m.past().with(step)) }

// Record records a step at the current point.
func (m *Machine) Record(kind trace.StepKind, pos token.Pos, name string) *trace.Step {
	step := m.link(kind, pos)
	step.Name = name
	m.Steps = append(m.Steps, step)
	if kind != trace.Log && kind != trace.Exit && kind != trace.Store {
		m.work++
	}
	return step
}

// RecordCall records a call that is not read. It may wait for a context or channel that it is given.
func (m *Machine) RecordCall(kind trace.StepKind, name string, call *Call) {
	step := m.Record(kind, call.Pos, name)
	for _, arg := range call.Args {
		if object, ok := m.refine(arg).(*Object); ok && object.Event != nil {
			step.Event = object.Event
		} else if u, ok := arg.(*Unknown); ok && u.event != nil {
			step.Event = u.event
		}
	}
	if step.Event == nil {
		return
	}
	for _, earlier := range step.After {
		if earlier.Event == step.Event {
			return
		}
	}
	m.remember(step)
}

// Mark records the return of a call that a trace.Span will be about.
func (m *Machine) Mark(pos token.Pos, name string) *trace.Step {
	step := m.Record(trace.Mark, pos, name)
	m.remember(step)
	return step
}

// IsPastMark reports whether a Mark may have come before the current point.
func (m *Machine) IsPastMark() bool {
	for _, step := range m.past().items {
		if step.Kind == trace.Mark {
			return true
		}
	}
	return false
}

// Exit ends the process.
func (m *Machine) Exit(pos token.Pos, name string) {
	m.Record(trace.Exit, pos, name)
	m.halt()
}

// Wait waits for a context or channel.
func (m *Machine) Wait(v Value, pos token.Pos) {
	step := m.Record(trace.Wait, pos, "a wait")
	step.Event = m.EventOf(v)
	m.remember(step)
}

// Fire ends a context, or closes or sends on a channel.
func (m *Machine) Fire(v Value, kind trace.StepKind, pos token.Pos, name string) {
	step := m.Record(kind, pos, name)
	for _, event := range m.Events(v) {
		step.Event, event.Firings = event, append(event.Firings, step)
	}
}

// EventOf returns the event of a context or channel.
func (m *Machine) EventOf(v Value) *trace.Event {
	events := m.Events(v)
	if len(events) == 1 {
		return events[0]
	}
	return &trace.Event{Parents: events, Either: true, Opaque: len(events) == 0}
}

// Events returns the event of each context or channel that v may be.
func (m *Machine) Events(v Value) []*trace.Event {
	var events []*trace.Event
	m.eachOrNil(m.Unbox(v), func(alternative Value) Value {
		switch alternative := alternative.(type) {
		case Zero:
		case *Object:
			if alternative.Event == nil {
				alternative.Event = &trace.Event{Opaque: true}
			}
			events = append(events, alternative.Event)
		case *Unknown:
			if alternative.event == nil {
				alternative.event = &trace.Event{Opaque: true}
			}
			events = append(events, alternative.event)
		default:
			events = append(events, &trace.Event{Opaque: true})
		}
		return nil
	})
	return events
}
