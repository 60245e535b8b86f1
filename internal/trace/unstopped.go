package trace

import "slices"

// UnstoppedWrite returns a write of the leader's work that can land after a signal has released the lease, or nil.
// The signal ends the election without a wait for the work, and the write does not end with it.
func (c *Course) UnstoppedWrite() *Step {
	ctx := c.ContextOf(c.End)
	mayEndWithElection := func(e *Event) bool { return e == ctx || e.Opaque || e.Signal || e.Cancelable && !e.Expires }
	var writes []*Step
	for _, step := range c.Steps {
		if step.Kind == Write && c.isWork(step) && step.Event != nil && !step.Event.anyAncestor(mayEndWithElection) && !c.ConductOf(step).OnOwnPod {
			writes = append(writes, step)
		}
	}
	if len(writes) == 0 {
		return nil
	}
	if _, fired := c.atSignal(func(wait *Step) bool { return !c.isWork(wait) }); !firesAtOnce(ctx, fired, map[*Event]bool{}) {
		return nil
	}
	isHealthyWork := func(step *Step) bool { return c.isWork(step) && isHealthy(step) }
	all, leading := c.newPlay(isHealthyWork, anyStep).from(c.Leading.Start), c.newPlay(isHealthyWork, c.passesWhileLeading).from(c.Leading.Start)
	for _, write := range writes {
		isCleanUp := !leading.reached[write]
		if all.reached[write] && (isCleanUp || c.isInLastingLoop(write) || c.isRunByLastingCall(write)) {
			return write
		}
	}
	return nil
}

// passesWhileLeading reports whether a thread gets beyond a step before the shutdown.
func (c *Course) passesWhileLeading(step *Step) bool {
	return !step.waits() || !c.isShutdown(step.Event)
}

// isInLastingLoop reports whether only the shutdown ends the loop that a step is in, unlike a retry or a pass over a list.
func (c *Course) isInLastingLoop(step *Step) bool {
	onThread := func(other *Step) bool { return other.Thread == step.Thread && isHealthy(other) }
	later := c.newPlay(onThread, c.passesWhileLeading).from(step.Next...)
	if later.has(func(other *Step) bool { return other.Kind != Point && !other.Repeats }) {
		return false
	}
	// A second loop may follow the step's, and then does not lead back to it.
	last := latest(slices.DeleteFunc(later.steps, func(other *Step) bool { return other.Kind == Point || slices.Contains(later.held, other) }))
	return last != nil && c.newPlay(onThread, c.passesWhileLeading).from(last.Next...).reached[step]
}

// isRunByLastingCall reports whether a step is in a function that a library runs until it is stopped, as wait.Until does.
func (c *Course) isRunByLastingCall(step *Step) bool {
	return slices.ContainsFunc(c.Steps, func(call *Step) bool {
		return call.Thread == step.Thread.Parent && call.Pos == step.Thread.Pos && c.ConductOf(call).Serves
	})
}
