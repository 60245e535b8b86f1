package trace

import (
	"slices"
	"strings"
)

// A Survival is a process that surely outlives its election, and never campaigns again.
type Survival struct {
	// Reacts is set if the loss makes it do anything but log.
	Reacts bool
	// Changes holds the steps by which it then changes its variables.
	Changes []*Step
}

// Survival returns what the process does once the lease is lost, or nil if it may end or campaign again.
func (c *Course) Survival() *Survival {
	l := &loss{Course: c}
	if c.mayStartAgain() || c.workEndsProcess() || !l.play() {
		return nil
	}
	survival := &Survival{}
	for _, step := range l.caused.steps {
		if !step.Follows(c.End) || step.Kind == Log || step.Kind >= Point || step.Kind == Wait || step.Kind == Block {
			continue
		}
		survival.Reacts = true
		if c.ConductOf(step).Sets {
			survival.Changes = append(survival.Changes, step)
		}
	}
	if slices.ContainsFunc(survival.Changes, c.mayRaiseAlarm) || !c.livesOn(l.strict(), survival) {
		return nil
	}
	return survival
}

// mayRaiseAlarm reports whether a change does more than undo one of the leader's work. A liveness probe may then read it:
//
//	OnStoppedLeading: func() { healthy.Store(false) }
func (c *Course) mayRaiseAlarm(change *Step) bool {
	variable := c.ConductOf(change).Variable
	return variable == "" || !slices.ContainsFunc(c.Steps, func(step *Step) bool { return c.isWork(step) && c.Changes(step, variable) })
}

// workEndsProcess reports whether the last thing that the leader's work does is to exit.
func (c *Course) workEndsProcess() bool {
	if c.Leading == nil || c.Leading.Start == nil {
		return false
	}
	work := c.newPlay(func(step *Step) bool { return step.Thread == c.Leading }, anyStep).from(c.Leading.Start)
	last := latest(work.steps)
	return last != nil && last.Kind == Exit && !last.Repeats && !work.has(func(step *Step) bool { return step.Kind == Return })
}

// mayStartAgain reports whether a loop or a library may make the call once more, whatever has become of this one.
func (c *Course) mayStartAgain() bool {
	if c.End.Repeats || c.ContextOf(c.End).anyAncestor(func(e *Event) bool { return e.Expires }) {
		return true
	}
	for t := c.End.Thread; t != c.root(); t = t.Parent {
		if t.Kind == Callback && !t.Once || t.Leading || t.Repeats {
			return true
		}
	}
	return false
}

// isWork reports whether a step is part of the leader's work.
func (c *Course) isWork(step *Step) bool { return c.Leading != nil && step.Thread.Within(c.Leading) }

// A loss is what the end of the lease sets off.
type loss struct {
	*Course
	// caused holds the steps that follow the call, or a wait that the loss has ended.
	caused *play
	// Reach unites that of the calls among them.
	Reach
	// Most losses lead straight to an exit, so these routines are played only on demand.
	lenientPlay, strictPlay *play
}

// lenient has all that may have happened before the loss.
func (l *loss) lenient() *play {
	if l.lenientPlay == nil {
		l.lenientPlay = l.routine(serves)
	}
	return l.lenientPlay
}

// strict takes every call that may last for one that does.
func (l *loss) strict() *play {
	if l.strictPlay == nil {
		l.strictPlay = l.routine(mayLast)
	}
	return l.strictPlay
}

// play reports false as soon as a step may end the process or campaign again.
func (l *loss) play() bool {
	l.caused = l.newPlay(anyStep, l.passes)
	l.caused.from(l.End.Next...)
	woken := map[*Step]bool{}
	for judged := 0; ; {
		if slices.ContainsFunc(l.caused.steps[judged:], l.plainlyEnds) || slices.ContainsFunc(l.caused.steps[judged:], l.mayEnd) {
			return false
		}
		judged = len(l.caused.steps)
		for _, step := range l.lenient().steps {
			if woken[step] || step == l.End || l.precedes(step) || !l.wakes(step) {
				continue
			}
			if woken[step] = true; l.EndsAfterWork(step) {
				return false
			}
			l.caused.enter(slices.DeleteFunc(slices.Clone(step.Next), startsHandler))
		}
		if l.caused.from(); judged == len(l.caused.steps) {
			return true
		}
	}
}

// startsHandler reports whether a step starts code that a call has run all along, and not a cancel function that it may call at its end.
func startsHandler(step *Step) bool {
	return step == step.Thread.Start && step.Thread.Kind == Callback && !slices.ContainsFunc(step.Next, func(first *Step) bool { return first.Kind == Fire })
}

func (l *loss) plainlyEnds(step *Step) bool {
	switch step.Kind {
	case Exit, Mark, Failure: // a manager stops when a runnable fails
		return true
	case Return: // the caller decides
		return step.Thread == l.root()
	case Write:
		return l.ConductOf(step).OnOwnPod && strings.HasPrefix(step.Name, "Delete")
	case Fire, Send:
		return step.Event != nil && l.isHeardOutOfView(step)
	}
	return false
}

// isHeardOutOfView reports whether code that was not read may end the process because of what a step fires.
func (l *loss) isHeardOutOfView(firing *Step) bool {
	event := firing.Event
	switch {
	case event.Channel:
		return event.Shared && l.MayActOn(event)
	case event.Opaque && !event.OfGroup:
		return true
	}
	// After the call, cancelling its context is only tidy. In the callback, it is meant to stop the program.
	isRoot := l.ContextOf(l.End).anyAncestor(func(e *Event) bool { return e == event })
	return isRoot && firing.Thread.Within(l.Stopped) && event.Shared
}

// mayEnd also notes what else the step may set off.
func (l *loss) mayEnd(step *Step) bool {
	if step.Kind == Fire && step.Event != nil && step.Event.Shared {
		l.Stops = true
	}
	if l.isWork(step) {
		// The work is most of the program, and a search of it would always find some way to exit.
		return l.EndsAfterWork(step)
	}
	if !step.Follows(l.End) && l.strict().reached[step] {
		return false // the thread does this all the time
	}
	reach := l.ReachOf(step)
	l.Cancels, l.Stops = l.Cancels || reach.Cancels, l.Stops || reach.Stops || reach.Cancels
	return reach.Ends
}

// fires reports whether the loss may fire an event.
func (l *loss) fires(event *Event) bool {
	return event.anyAncestor(func(e *Event) bool {
		isCancelled := l.Cancels && (e.Opaque && event.Context || e.Cancelable && e.isHandedOut())
		return e == l.Work || l.caused.hasAny(e.Firings) || isCancelled
	})
}

// isHandedOut reports whether code that was not read has been given a function that fires the event.
func (e *Event) isHandedOut() bool {
	return slices.ContainsFunc(e.Firings, func(firing *Step) bool { return firing.Thread.Kind == Callback })
}

// passes reports whether a thread that the loss has set going gets beyond a step.
func (l *loss) passes(step *Step) bool {
	switch {
	case step.Kind == Mark:
		return false
	case !step.waits():
		return !l.ConductOf(step).Serves || l.wakes(step)
	case step.Event.Group != nil:
		return l.mayFinish(step.Event.Group, l.caused, l.strict())
	}
	return l.fires(step.Event) || l.mayFire(step.Event, l.lenient())
}

// wakes reports whether the loss may end a step in which a thread has been waiting.
func (l *loss) wakes(step *Step) bool {
	switch conduct := l.ConductOf(step); {
	case step.Kind == Mark:
		return l.fires(l.ContextOf(step))
	case step.waits() && step.Event.Group != nil:
		return l.mayFinish(step.Event.Group, l.caused, l.strict()) && !l.mayFinish(step.Event.Group, l.strict())
	case step.waits():
		return l.fires(step.Event)
	case (conduct.MayLast || conduct.Own && step.Event != nil) && l.Stops && !l.isWork(step):
		return true
	case conduct.MayLast && step.Event == nil:
		return l.mayHoldContext(step)
	default:
		return (conduct.MayLast || conduct.Own) && step.Event != nil && l.fires(step.Event)
	}
}

// mayHoldContext reports whether a call that takes no context may have been set up with one that the loss ends:
//
//	exec.CommandContext(ctx, "worker").Run()
func (l *loss) mayHoldContext(call *Step) bool {
	return slices.ContainsFunc(call.After, func(earlier *Step) bool {
		isCall := earlier.Kind == Unread || earlier.Kind == Local || earlier.Kind == Linger
		return isCall && l.fires(earlier.Event)
	})
}

// livesOn reports whether the process stays up by itself, unlike one that runs a job and ends.
func (c *Course) livesOn(routine *play, survival *Survival) bool {
	root := c.root()
	isLater := func(step *Step) bool { return step.Thread == root && !c.precedes(step) }
	// A loop may be watching what the loss has changed:
	//
	//	for leading.Load() { … }
	//	os.Exit(1)
	watches := func(step *Step) bool {
		return step.Kind == Exit && !c.precedes(step) && !c.isWork(step) && c.followsLoop(routine, step)
	}
	if (len(survival.Changes) > 0 || c.Polled) && routine.has(watches) {
		return false
	}
	if c.End.Thread == root {
		return true
	}
	if routine.has(func(step *Step) bool { return step.Kind == Return && isLater(step) }) {
		// The caller goes on. It cannot learn of the loss unless that leaves a trace.
		return !survival.Reacts && !c.Polled && !routine.firesInView(c.ContextOf(c.End))
	}
	isEnd := func(step *Step) bool { return step.Kind == Exit && isLater(step) }
	if !routine.has(isEnd) {
		return true
	}
	var passed []*Step
	for _, step := range routine.steps {
		if step.waits() && isLater(step) && !slices.Contains(routine.held, step) {
			passed = append(passed, step)
		}
	}
	isHeld := slices.ContainsFunc(routine.held, func(step *Step) bool { return isLater(step) && step.Kind != Exit })
	return isHeld && !c.newPlay(routine.enters, routine.passes).from(passed...).has(isEnd)
}

// followsLoop reports whether the routine gets to a step from inside a loop of the same thread.
func (c *Course) followsLoop(routine *play, target *Step) bool {
	var rounds []*Step
	for _, step := range routine.steps {
		if step.Thread == target.Thread && !c.precedes(step) && (step.Repeats || step.Thread.Kind == Callback) {
			rounds = append(rounds, step)
		}
	}
	return c.newPlay(routine.enters, routine.passes).from(rounds...).reached[target]
}
