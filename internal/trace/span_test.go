package trace

import (
	"slices"
	"testing"
)

// A recorder records steps as the interpreter would.
type recorder struct {
	steps []*Step
	main  Thread
	// signal is fired by SIGTERM, and ctx ends the call.
	signal, ctx *Event
}

func newRecorder() *recorder {
	return &recorder{signal: &Event{Signal: true}, ctx: &Event{Cancelable: true}}
}

// start records steps on a new goroutine, and returns it.
func (r *recorder) start(steps ...*Step) *Thread {
	thread := &Thread{Kind: Goroutine, Parent: &r.main}
	var before []*Step
	for _, step := range steps {
		step.Thread, step.After = thread, slices.Concat(step.After, before)
		if step.Event != nil {
			before = append(before, step)
		}
		if step.Kind == Fire || step.Kind == Send {
			step.Event.Firings = append(step.Event.Firings, step)
		}
	}
	r.steps = append(r.steps, steps...)
	return thread
}

func (r *recorder) span() *Span { return NewSpan(&Step{Kind: Mark, Thread: &r.main}, r.steps) }

// plainProgram has no code out of view.
type plainProgram struct{ Program }

func (plainProgram) IsPossible(*Guard) bool  { return true }
func (plainProgram) ConductOf(*Step) Conduct { return Conduct{} }

func wait(event *Event) *Step { return &Step{Kind: Wait, Event: event} }
func fire(event *Event) *Step { return &Step{Kind: Fire, Event: event} }
func do(kind StepKind) *Step  { return &Step{Kind: kind} }

func sometimes(step *Step) *Step {
	step.Path = &Guard{Branch: &Branch{}}
	return step
}

func TestIsConcurrent(t *testing.T) {
	main, other, branch := &Thread{}, &Thread{Kind: Goroutine}, &Branch{}
	end := &Step{Kind: Mark, Thread: main, Path: &Guard{Branch: branch, Holds: true}}
	for name, c := range map[string]struct {
		step *Step
		want bool
	}{
		"on another thread":      {&Step{Thread: other}, true},
		"on the call's thread":   {&Step{Thread: main}, false},
		"started after the call": {&Step{Thread: other, After: []*Step{end}}, false},
		"on the other arm":       {&Step{Thread: other, Path: &Guard{Branch: branch}}, false},
	} {
		if got := NewSpan(end, []*Step{c.step, end}).IsConcurrent(c.step); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestWhetherASignalEndsTheContext(t *testing.T) {
	const never, maybe, surely = "never", "maybe", "surely"
	for _, c := range []struct {
		name, want string
		record     func(*recorder)
	}{
		{"nothing fires it", never, func(*recorder) {}},
		{"a signal context", surely, func(r *recorder) { r.ctx = r.signal }},
		{"a child of one", surely, func(r *recorder) { r.ctx.Parents = []*Event{{}, r.signal} }},
		{"one of two, of which one is", maybe, func(r *recorder) { r.ctx = &Event{Either: true, Parents: []*Event{{}, r.signal}} }},
		{"one of two that both are", surely, func(r *recorder) { r.ctx = &Event{Either: true, Parents: []*Event{r.signal, {Signal: true}}} }},
		{"unread code has it", maybe, func(r *recorder) { r.ctx.Opaque = true }},
		{"a relay", surely, func(r *recorder) { r.start(wait(r.signal), fire(r.ctx)) }},
		{"two relays", surely, func(r *recorder) {
			stop := &Event{}
			r.start(wait(stop), fire(r.ctx))
			r.start(wait(r.signal), fire(stop))
		}},
		{"a relay under a condition", maybe, func(r *recorder) { r.start(wait(r.signal), sometimes(fire(r.ctx))) }},
		{"a relay of something else", never, func(r *recorder) { r.start(wait(&Event{}), fire(r.ctx)) }},
		{"relays in a circle", never, func(r *recorder) {
			stop := &Event{}
			r.start(wait(stop), fire(r.ctx))
			r.start(wait(r.ctx), fire(stop))
		}},
		{"a cancel after unread code", maybe, func(r *recorder) { r.start(do(Unread), fire(r.ctx)) }},
		{"a cancel before unread code", never, func(r *recorder) { r.start(fire(r.ctx), do(Unread)) }},
		{"a cancel after the leader's work", never, func(r *recorder) { r.start(do(Unread), fire(r.ctx)).Leading = true }},
		{"a cancel in a library's handler", maybe, func(r *recorder) { r.start(fire(r.ctx)).OnSignal = true }},
		{"a handler that runs unread code", maybe, func(r *recorder) { r.start(wait(r.signal), do(Unread)) }},
		{"a handler that only exits", never, func(r *recorder) { r.start(wait(r.signal), do(Log), do(Exit)) }},
	} {
		r := newRecorder()
		c.record(r)
		if sure, may := r.span().SignalFires(r.ctx), r.span().SignalMayFire(r.ctx); sure != (c.want == surely) || may != (c.want != never) {
			t.Errorf("%s: surely is %t and maybe %t, want %s", c.name, sure, may, c.want)
		}
	}
}

func TestEarlyExit(t *testing.T) {
	for _, c := range []struct {
		name   string
		early  bool
		record func(r *recorder, exit *Step)
	}{
		{"straight after the signal", true, func(r *recorder, exit *Step) { r.start(wait(r.signal), do(Log), fire(r.ctx), exit) }},
		{"after a child of the signal", true, func(r *recorder, exit *Step) { r.start(wait(&Event{Parents: []*Event{r.signal}}), exit) }},
		{"after a relay that is recorded later", true, func(r *recorder, exit *Step) {
			r.start(wait(r.ctx), exit)
			r.start(wait(r.signal), fire(r.ctx))
		}},
		{"after a second signal", false, func(r *recorder, exit *Step) { r.start(wait(r.signal), fire(r.ctx), wait(r.signal), exit) }},
		{"in the first round of a loop", true, func(r *recorder, exit *Step) { r.start(&Step{Kind: Wait, Event: r.signal, Repeats: true}, exit) }},
		{"after code that can take time", false, func(r *recorder, exit *Step) { r.start(wait(r.signal), do(Unread), exit) }},
		{"under a condition", false, func(r *recorder, exit *Step) { r.start(wait(r.signal), sometimes(exit)) }},
		{"after something else", false, func(r *recorder, exit *Step) { r.start(wait(&Event{Opaque: true}), exit) }},
		{"after what may be the signal", false, func(r *recorder, exit *Step) {
			r.start(wait(&Event{Either: true, Parents: []*Event{r.signal, {}}}), exit)
		}},
	} {
		r, exit := newRecorder(), do(Exit)
		c.record(r, exit)
		if got := (&Course{Span: r.span(), Program: plainProgram{}}).EarlyExit(); c.early && got != exit || !c.early && got != nil {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}
