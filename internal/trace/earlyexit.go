package trace

import "slices"

// EarlyExit returns a step that ends the process straight after the first
// signal, without waiting for the call, or nil:
//
//	go func() { <-signals; cancel(); os.Exit(0) }()
func (c *Course) EarlyExit() *Step {
	released, fired := c.atSignal(anyStep)
	for _, wait := range released {
		for _, step := range c.straightAfter(wait) {
			if step.Kind == Exit {
				return step
			}
		}
	}
	for _, wait := range released {
		if exit := c.exitAfter(wait, fired); exit != nil {
			return exit
		}
	}
	return nil
}

// atSignal returns the waits that end straight after the first signal, of those that count, and the events that fire then.
func (c *Course) atSignal(counts func(*Step) bool) (released []*Step, fired map[*Event]bool) {
	fired = map[*Event]bool{}
	for progress := true; progress; {
		progress = false
		for _, wait := range c.Steps {
			isFirst := wait.Kind == Wait && counts(wait) && c.IsConcurrent(wait) && !hasWaitedBefore(wait)
			if !isFirst || slices.Contains(released, wait) || !firesAtOnce(wait.Event, fired, map[*Event]bool{}) {
				continue
			}
			released, progress = append(released, wait), true
			for _, step := range c.straightAfter(wait) {
				fired[step.Event] = true
			}
		}
	}
	return released, fired
}

// exitAfter returns the step at which every way on from a wait ends the process without waiting for anything else, or nil.
// The way may lead out of loops and functions, and through calls that only close things down.
func (c *Course) exitAfter(wait *Step, fired map[*Event]bool) *Step {
	isBrief := func(step *Step) bool {
		switch step.Kind {
		case Wait: // a channel gives each signal only once
			return firesAtOnce(step.Event, fired, map[*Event]bool{}) && !step.Event.anyAncestor(func(e *Event) bool { return e.Channel && e.Signal })
		case Unread:
			return c.ConductOf(step).ShutsDown && !c.isRunByLibrary()
		case Local: // a lock or a poll may last until the call has returned
			return step.Name != "Lock" && step.Name != "RLock" && !step.Repeats
		}
		return step.Kind == Log || step.Kind == Store || step.Kind == Fire || step.Kind == Point
	}
	rest := c.newPlay(func(step *Step) bool { return step.Thread == wait.Thread }, isBrief).from(wait.Next...)
	var exit *Step
	for _, step := range rest.held {
		// A function that catches the signal and then returns leaves its caller nothing to wait for.
		if returns := step.Kind == Return && step.Thread.Kind == MainThread; step.Kind != Exit && !returns {
			return nil
		}
		if exit == nil || step.Index > exit.Index {
			exit = step
		}
	}
	if rest.reached[wait] {
		return nil
	}
	return exit
}

// isRunByLibrary reports whether a library has started the call's thread, and so may wait for it when it is shut down.
func (c *Course) isRunByLibrary() bool {
	for t := c.End.Thread; t != c.root(); t = t.Parent {
		if t.Kind == Callback {
			return true
		}
	}
	return false
}

func firesAtOnce(event *Event, fired, seen map[*Event]bool) bool {
	if event.Signal || fired[event] {
		return true
	}
	if seen[event] || event.Either {
		return false
	}
	seen[event] = true
	for _, parent := range event.Parents {
		if firesAtOnce(parent, fired, seen) {
			return true
		}
	}
	return false
}

// hasWaitedBefore reports whether the thread has waited already, as it has for a second signal.
func hasWaitedBefore(wait *Step) bool {
	for _, earlier := range wait.After {
		if earlier.Kind == Wait && earlier.Thread == wait.Thread {
			return true
		}
	}
	return false
}

// straightAfter returns the exits and firings that always follow a wait, up to anything that can take time.
func (s *Span) straightAfter(wait *Step) []*Step {
	var steps []*Step
	for _, step := range s.Steps {
		if step.Thread != wait.Thread || !step.Follows(wait) || step.Kind == Log || step.Kind == Store {
			continue
		}
		if step.Kind != Exit && step.Kind != Fire {
			break
		}
		if wait.Path.Implies(step.Path) {
			steps = append(steps, step)
		}
	}
	return steps
}
