package trace

import "slices"

// A Conduct says what a call whose code was not read may do.
type Conduct struct {
	// Serves is set if it returns only when it is stopped or fails, and MayLast if it may be such a call.
	Serves, MayLast bool
	// Own is set if it may be own code, which can wait for a context that it is given.
	Own bool
	// ShutsDown is set if it is a library's way to close a queue, a server or a file.
	ShutsDown bool
	// Sets is set if it changes a variable that another thread can see. Variable is the name of that, if it has one.
	Sets     bool
	Variable string
	// OnOwnPod is set if it is a write to the object that the elector's identity names.
	OnOwnPod bool
}

// A Reach says what else such a call may set off.
type Reach struct {
	// Ends is set if it may end the process, campaign, or tell code that is out of view to.
	Ends bool
	// Cancels is set if it may call a cancel function that has escaped.
	Cancels bool
	// Stops is set if it may make a call that lasts return.
	Stops bool
}

// A Program answers what the steps alone do not show.
type Program interface {
	// IsPossible reports whether the process that makes the call can also take a path.
	IsPossible(*Guard) bool
	// ContextOf returns the context that ends the call of a Mark.
	ContextOf(mark *Step) *Event
	ConductOf(*Step) Conduct
	// ReachOf may have to search own code. It is asked only about the few steps that matter.
	ReachOf(*Step) Reach
	// EndsAfterWork reports whether a call that is given the leader's context may end the process once that context has ended.
	EndsAfterWork(*Step) bool
	// FailsOnlyAtShutdown reports whether a call returns no error until its context has ended.
	// The call is the step itself or, if that is not nil, the function within which the step is.
	FailsOnlyAtShutdown(step *Step, function *Stack) bool
	// Changes reports whether a step, or the body of the own function that it calls, sets a variable of this name.
	Changes(step *Step, variable string) bool
	// MayActOn reports whether the code with which a channel is Shared may end the process, or pass the news on, when it receives.
	MayActOn(channel *Event) bool
}

// A Course is a Span that is an election, and the way that its process goes while no signal comes.
//
// Its answers come from plays. A play follows the control-flow graph from some steps, along all arms
// that are possible, and is held up by each wait whose event nothing in the play has fired.
type Course struct {
	*Span
	Program
	// Work is the context of the leader's work, which ends with the lease. It may be nil.
	Work *Event
	// Leading is the thread of that work, and Stopped that of the callback for the end of the election. Either may be nil.
	Leading, Stopped *Thread
	// Polled is set if the program may ask the elector whether it leads.
	Polled bool

	shutdowns map[*Event]bool
}

// A play is a set of steps that can be reached.
type play struct {
	// enters says whether a step can be reached at all, and passes whether the thread gets beyond it.
	enters, passes func(*Step) bool

	reached map[*Step]bool
	// steps lists those reached, and held those of them that have not been passed.
	steps, held []*Step
}

func (c *Course) newPlay(enters, passes func(*Step) bool) *play {
	return &play{enters: func(step *Step) bool { return c.IsPossible(step.Path) && enters(step) }, passes: passes, reached: map[*Step]bool{}}
}

func anyStep(*Step) bool { return true }

// from plays on from some steps, until no held step can be passed.
func (p *play) from(steps ...*Step) *play {
	p.enter(steps)
	for progress := true; progress; {
		progress = false
		var held []*Step
		for i := 0; i < len(p.held); i++ {
			if step := p.held[i]; step.Kind != Exit && step.Kind != Block && p.passes(step) {
				p.enter(step.Next)
				progress = true
			} else {
				held = append(held, step)
			}
		}
		p.held = held
	}
	return p
}

func (p *play) enter(steps []*Step) {
	for _, step := range steps {
		if !p.reached[step] && p.enters(step) {
			p.reached[step], p.steps, p.held = true, append(p.steps, step), append(p.held, step)
		}
	}
}

// has reports whether the play reaches a step of which test holds.
func (p *play) has(test func(*Step) bool) bool {
	for _, step := range p.steps {
		if test(step) {
			return true
		}
	}
	return false
}

func (p *play) hasAny(steps []*Step) bool {
	for _, step := range steps {
		if p.reached[step] {
			return true
		}
	}
	return false
}

// latest returns the step that was recorded last, or nil.
func latest(steps []*Step) (last *Step) {
	for _, step := range steps {
		if last == nil || step.Index > last.Index {
			last = step
		}
	}
	return last
}

// fires reports whether the play reaches a step that fires the event.
func (p *play) fires(event *Event) bool {
	return event.anyAncestor(func(e *Event) bool { return p.hasAny(e.Firings) })
}

// firesInView is like fires, but leaves out a cancel function that has only been handed to code that was not read.
func (p *play) firesInView(event *Event) bool {
	return event.anyAncestor(func(e *Event) bool {
		for _, firing := range e.Firings {
			if p.reached[firing] && firing.Thread.Kind != Callback {
				return true
			}
		}
		return false
	})
}

// anyAncestor reports whether test holds of the event, or of one that fires it.
func (e *Event) anyAncestor(test func(*Event) bool) bool {
	seen := map[*Event]bool{}
	for queue := []*Event{e}; len(queue) > 0; queue = queue[1:] {
		if event := queue[0]; !seen[event] {
			if test(event) {
				return true
			}
			seen[event], queue = true, append(queue, event.Parents...)
		}
	}
	return false
}

// waits reports whether the thread gets beyond the step only once its Event has fired.
func (s *Step) waits() bool { return s.Kind == Wait || s.Kind == Point && s.Event != nil }

// opensErrorArm reports whether the step is the start of the code that handles a failed call.
func (s *Step) opensErrorArm() bool {
	return s.Kind == Point && s.Event == nil && s.Path.IsOnError() && !s.Path.Residual
}

func isHealthy(step *Step) bool { return !step.opensErrorArm() }

// isShutdown reports whether an event says that the process or the election is to stop.
// Even if unread code has it, it then does not just fire at any time.
func (c *Course) isShutdown(event *Event) bool {
	if result, known := c.shutdowns[event]; known {
		return result
	}
	ctx := c.ContextOf(c.End)
	result := !event.anyAncestor(func(e *Event) bool { return e.Expires }) && (c.SignalFires(event) || event.anyAncestor(func(e *Event) bool {
		return e == c.Work || ctx.anyAncestor(func(above *Event) bool { return above == e })
	}))
	if c.shutdowns == nil {
		c.shutdowns = map[*Event]bool{}
	}
	c.shutdowns[event] = result
	return result
}

// mayFire reports whether an event may fire in a play, or at the hands of code that is out of view.
func (c *Course) mayFire(event *Event, p *play) bool {
	switch {
	case event.Group != nil:
		return c.mayFinish(event.Group, p)
	case c.isShutdown(event):
		return p.firesInView(event)
	}
	return p.fires(event) || event.anyAncestor(func(e *Event) bool { return e.Opaque || e.Expires || e.Channel && e.Shared })
}

// mayFinish reports whether each member that a group surely has is done in one of the plays.
func (c *Course) mayFinish(group *Group, plays ...*play) bool {
	done, pending := 0, 0
	for member, steps := range group.Members {
		switch {
		case slices.ContainsFunc(plays, func(p *play) bool { return p.hasAny(steps) }):
			done++
		case c.IsPossible(member.Path) && (member.Path == nil || c.End.Path.Implies(member.Path.Parent)):
			pending++
		}
	}
	// A WaitGroup that counts fewer than its members waits for the first of them.
	return pending == 0 || !group.Uncounted && group.Count > 0 && done >= group.Count
}

// root returns the thread from which the call is made, directly or not: that of the entry point or of a command.
func (c *Course) root() *Thread {
	t := c.End.Thread
	for t.Kind != MainThread && t.Kind != Detached {
		t = t.Parent
	}
	return t
}

// routine plays the process while the lease is held and no call fails. lasts says which calls hold up their thread.
func (c *Course) routine(lasts func(Conduct) bool) *play {
	var p *play
	p = c.newPlay(func(step *Step) bool { return isHealthy(step) || c.precedes(step) }, func(step *Step) bool {
		switch {
		case step == c.End:
			return false
		case c.precedes(step):
			return true
		case step.waits():
			return c.mayFire(step.Event, p)
		case step.Kind == Mark:
			return p.firesInView(c.ContextOf(step))
		}
		return !lasts(c.ConductOf(step))
	})
	return p.from(c.root().Start)
}

func serves(conduct Conduct) bool  { return conduct.Serves }
func mayLast(conduct Conduct) bool { return conduct.MayLast }
