package trace

import "slices"

// This file asks about the leader's work.

// IsMutex reports whether the lease is held for one job, after which the program gives it up:
//
//	OnStartedLeading: func(context.Context) { defer cancel(); migrate() }
//
// The job may also be in the code that has started the election, and waits to be told that it leads.
func (c *Course) IsMutex() bool {
	if c.Leading == nil || c.Leading.Start == nil {
		return false
	}
	work, givesUp := c.job(c.Leading.Start)
	if givesUp || work == nil {
		return givesUp
	}
	for _, wait := range c.Steps {
		if wait.Kind == Wait && c.End.Thread.Within(wait.Thread) && !c.precedes(wait) && work.fires(wait.Event) {
			if _, givesUp := c.job(wait.Next...); givesUp {
				return true
			}
		}
	}
	return false
}

// job plays one thread up to where it ends the election, and reports whether it always does.
// It returns no play if the thread may go on until shutdown, as an operator's work does.
func (c *Course) job(from ...*Step) (_ *play, givesUp bool) {
	if len(from) == 0 {
		return nil, false
	}
	thread, ctx := from[len(from)-1].Thread, c.ContextOf(c.End)
	ends := func(step *Step) bool {
		return step.Kind == Fire && ctx.anyAncestor(func(e *Event) bool { return slices.Contains(e.Firings, step) })
	}
	p := c.newPlay(func(step *Step) bool { return step.Thread == thread && isHealthy(step) }, func(step *Step) bool { return !ends(step) }).from(from...)
	lasts := func(step *Step) bool {
		conduct := c.ConductOf(step)
		switch {
		case step.Kind == Wait:
			return c.isShutdown(step.Event) || step.Event.Group != nil && !c.mayFinish(step.Event.Group, c.routine(mayLast))
		case step.Kind == Block, step.Kind == Mark, conduct.MayLast, step.waits() && step.Repeats:
			return true
		}
		// Code that is given a context may be either. After a job, a program has more to do.
		mayBeOperator := conduct.Own || step.Kind == Unread && c.SignalFires(ctx)
		return mayBeOperator && step.Event != nil && !c.goesOn()
	}
	if p.has(lasts) {
		return nil, false
	}
	return p, p.has(ends) && !p.has(func(step *Step) bool { return step.Kind == Return })
}

// goesOn reports whether the thread of the call does more afterwards than wind the process up.
func (c *Course) goesOn() bool {
	onThread := func(step *Step) bool { return step.Thread == c.End.Thread && isHealthy(step) }
	return c.newPlay(onThread, anyStep).from(c.End.Next...).has(func(step *Step) bool {
		return step.Kind == Mark || step.Kind == Block || step.Kind == Wait && c.SignalFires(step.Event) || c.ConductOf(step).MayLast
	})
}

// Abandonment returns the start of an arm in which the leader's work meets an
// error and returns, with nothing left running and nobody told, or nil:
//
//	if err := run(ctx); err != nil {
//		log.Print(err)
//	}
func (c *Course) Abandonment() *Step {
	if c.Leading == nil || c.Leading.Start == nil {
		return nil
	}
	work := c.workPlay(c.passesWhileLeading).from(c.Leading.Start)
	for _, arm := range work.steps {
		if arm.Thread == c.Leading && arm.opensErrorArm() && !arm.Path.Arm().Fails && c.onlyReturns(arm) && c.losesWork(work, arm) {
			return arm
		}
	}
	return nil
}

// workPlay returns a play of the callback's own thread, and of the Start of those that it starts.
func (c *Course) workPlay(passes func(*Step) bool) *play {
	return c.newPlay(func(step *Step) bool { return step.Thread == c.Leading || step == step.Thread.Start }, passes)
}

// onlyReturns reports whether the callback does nothing from a step on but log, clean up and return.
func (c *Course) onlyReturns(from *Step) bool {
	rest := c.workPlay(anyStep).from(from)
	for _, step := range rest.steps {
		isIdle := step.Kind == Log || step.Kind == Return || step.Kind == Point && step.Event == nil && step.Thread.Kind != Goroutine
		switch {
		case isIdle, step.Kind == Point && step.Thread == c.Leading && step.Event == nil:
		case step.Kind == Local && !c.ConductOf(step).Sets && c.ReachOf(step) == Reach{} && step.Name != "Done":
		case step.Kind == Fire && step.Event != nil && slices.Contains(step.Event.Parents, c.Work): // a context of the work's own
		default:
			return false
		}
	}
	return rest.has(func(step *Step) bool { return step.Kind == Return })
}

// losesWork reports whether the call that has failed, or what the arm skips, is the leader's work, and no other has been started.
func (c *Course) losesWork(work *play, arm *Step) bool {
	var before, success []*Step
	for _, step := range work.steps {
		if step.Kind == Point && step.Path != nil && step.Path.Branch == arm.Path.Branch && step.Path.Holds != arm.Path.Holds {
			success = append(success, step)
		}
		if step.Index < arm.Index && !arm.Path.Turns().Excludes(step.Path) {
			before = append(before, step)
		}
	}
	slices.SortFunc(before, func(a, b *Step) int { return a.Index - b.Index })
	earlier, failed := splitLastCall(before, arm.Stack)
	if len(failed) > 0 && c.FailsOnlyAtShutdown(failed[0], calleeOf(failed[0], arm.Stack)) {
		return false
	}
	lost := slices.Concat(failed, c.workPlay(anyStep).from(success...).steps)
	lostLasts := slices.ContainsFunc(lost, func(step *Step) bool {
		endsLoop := step.waits() && (step.Repeats || step.Kind == Point) && c.isShutdown(step.Event)
		return c.ConductOf(step).MayLast || endsLoop || c.startsWorker(step)
	})
	for _, step := range earlier {
		conduct := c.ConductOf(step)
		hasStartedWork := c.startsWorker(step) || step.Kind == Unread && conduct.MayLast
		// The work may be in a call that was not read, or elsewhere, behind a flag or a channel.
		mayHaveStartedWork := step.Kind == Unread || step.Kind == Fire || step.Kind == Send || conduct.Sets || conduct.MayLast
		if hasStartedWork || mayHaveStartedWork && !lostLasts {
			return false
		}
	}
	return lostLasts || !c.Polled
}

// startsWorker reports whether a step is the start of a goroutine that may do more than log, serve and fill caches.
func (c *Course) startsWorker(start *Step) bool {
	return start.Thread.Kind == Goroutine && start.Thread != c.Leading && start == start.Thread.Start && slices.ContainsFunc(c.Steps, func(step *Step) bool {
		return step.Thread.Within(start.Thread) && (step.Kind == Unread || step.Kind == Write || step.Kind == Send)
	})
}

// splitLastCall parts steps, which are in order, where the last call that a function makes among them begins.
func splitLastCall(steps []*Step, function *Stack) (earlier, last []*Step) {
	end := len(steps) - 1
	for end >= 0 && calleeOf(steps[end], function) == nil && steps[end].Kind == Point && steps[end].Thread.Kind != Goroutine {
		end-- // a callback that the call was given
	}
	if end < 0 || steps[end].Kind == Point && calleeOf(steps[end], function) == nil {
		return steps, nil
	}
	start := end
	for callee := calleeOf(steps[end], function); callee != nil && start > 0 && calleeOf(steps[start-1], function) == callee; {
		start--
	}
	return steps[:start], steps[start:]
}

// calleeOf returns the call that a function has under way at a step, or nil if the step is the function's own.
func calleeOf(step *Step, function *Stack) *Stack {
	for stack := step.Stack; stack != nil; stack = stack.Parent {
		if stack.Parent == function {
			return stack
		}
	}
	return nil
}
