package election

import (
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// A Trigger says whether SIGTERM ends a context.
type Trigger string

// The triggers.
const (
	OnSignal       Trigger = "signal"
	NotOnSignal    Trigger = "no-signal"
	UnknownTrigger Trigger = "unknown"
)

func (c *campaign) trigger() Trigger {
	switch {
	case c.certainly(c.context, map[*flow.Event]bool{}):
		return OnSignal
	case c.possibly(c.context, true, map[*flow.Event]bool{}):
		return UnknownTrigger
	}
	return NotOnSignal
}

func (c *campaign) signalled(event *flow.Event) bool {
	return c.certainly(event, map[*flow.Event]bool{})
}

// concurrent reports whether a step can run while the election does.
func (c *campaign) concurrent(step *flow.Step) bool {
	return step.Thread != c.end.Thread && !step.Follows(c.end) && c.compatible(step)
}

// compatible reports whether a step can be in the same process as the election.
func (c *campaign) compatible(step *flow.Step) bool { return !step.Path.Excludes(c.end.Path) }

// certainly reports whether a signal fires the event, directly or through a relay.
func (c *campaign) certainly(event *flow.Event, active map[*flow.Event]bool) bool {
	if result, seen := active[event]; seen || event.Signal {
		return result || event.Signal
	}
	active[event] = false
	signalled := func(parent *flow.Event) bool { return c.certainly(parent, active) }
	if event.Either {
		active[event] = !event.Opaque && !slices.ContainsFunc(event.Parents, func(parent *flow.Event) bool { return !signalled(parent) })
		return active[event]
	}
	active[event] = slices.ContainsFunc(event.Parents, signalled) || slices.ContainsFunc(event.Firings, func(firing *flow.Step) bool {
		return c.concurrent(firing) && slices.ContainsFunc(firing.After, func(wait *flow.Step) bool {
			return wait.Kind == flow.Wait && wait.Path.Implies(firing.Path) && signalled(wait.Event)
		})
	})
	return active[event]
}

// possibly reports whether a signal may fire the event. Within an elector's
// callbacks, only one that is in view counts: nobody catches signals as the leader only.
func (c *campaign) possibly(event *flow.Event, trustOpaque bool, seen map[*flow.Event]bool) bool {
	if event.Signal || trustOpaque && (event.Opaque || event.Cancelable && c.handlerRunsHooks()) {
		return true
	}
	if seen[event] {
		return false
	}
	seen[event] = true
	return slices.ContainsFunc(event.Parents, func(parent *flow.Event) bool { return c.possibly(parent, trustOpaque, seen) }) ||
		slices.ContainsFunc(event.Firings, func(firing *flow.Step) bool {
			if !c.concurrent(firing) {
				return false
			}
			trust := trustOpaque && firing.Thread.Label == ""
			return trust && c.calledBack(firing) || slices.ContainsFunc(firing.After, func(earlier *flow.Step) bool {
				if earlier.Event == nil {
					return trust // the end of another election
				}
				return c.possibly(earlier.Event, trust, seen)
			})
		})
}

// handlerRunsHooks reports whether a signal handler does something that is not understood, and so may call any cancel function.
func (c *campaign) handlerRunsHooks() bool {
	steps := c.site.Run.machine.Steps
	return slices.ContainsFunc(steps, func(wait *flow.Step) bool {
		if wait.Kind != flow.Wait || !wait.Event.Signal || !c.concurrent(wait) {
			return false
		}
		acts := func(kinds ...flow.StepKind) bool {
			return slices.ContainsFunc(steps, func(step *flow.Step) bool {
				return step.Thread == wait.Thread && step.Follows(wait) && slices.Contains(kinds, step.Kind)
			})
		}
		return acts(flow.Other) || !acts(flow.Fire, flow.Exit)
	})
}

// calledBack reports whether unread code may run the step at a signal, or may have waited for one just before.
func (c *campaign) calledBack(step *flow.Step) bool {
	for t := step.Thread; t != nil && !c.end.Thread.Within(t); t = t.Parent {
		if t.Kind == flow.Callback && !knowledge.IgnoresSignals(t.Via.Pkg) {
			return true
		}
	}
	steps := c.site.Run.machine.Steps
	return slices.ContainsFunc(steps[:max(slices.Index(steps, step), 0)], func(earlier *flow.Step) bool {
		return earlier.Thread == step.Thread && earlier.Kind == flow.Other
	})
}

// earlyExit returns a step that ends the process straight after the first signal, whatever the election is doing.
func (c *campaign) earlyExit() *flow.Step {
	fired := map[*flow.Event]bool{} // straight after the signal
	var within func(event *flow.Event, seen map[*flow.Event]bool) bool
	within = func(event *flow.Event, seen map[*flow.Event]bool) bool {
		first := !seen[event]
		seen[event] = true
		return event.Signal || fired[event] || first && !event.Either && slices.ContainsFunc(event.Parents, func(parent *flow.Event) bool { return within(parent, seen) })
	}
	prompt := func(event *flow.Event) bool { return within(event, map[*flow.Event]bool{}) }
	visited := map[*flow.Step]bool{}
	for progress := true; progress; {
		progress = false
		for _, wait := range c.site.Run.machine.Steps {
			if wait.Kind != flow.Wait || visited[wait] || !c.concurrent(wait) || !prompt(wait.Event) || waitedBefore(wait) {
				continue
			}
			visited[wait], progress = true, true
			for _, step := range c.straightAfter(wait) {
				if step.Kind == flow.Exit {
					return step
				}
				fired[step.Event] = true
			}
		}
	}
	return nil
}

// waitedBefore reports whether the thread has waited already, as it has for a second signal.
func waitedBefore(wait *flow.Step) bool {
	return wait.Repeats || slices.ContainsFunc(wait.After, func(earlier *flow.Step) bool { return earlier.Kind == flow.Wait && earlier.Thread == wait.Thread })
}

// straightAfter returns the exits and firings that always follow a wait, up to anything that can take time.
func (c *campaign) straightAfter(wait *flow.Step) (steps []*flow.Step) {
	for _, step := range c.site.Run.machine.Steps {
		if step.Thread != wait.Thread || !step.Follows(wait) {
			continue
		}
		switch step.Kind {
		case flow.Log, flow.Store:
		case flow.Exit, flow.Fire:
			if step.Name == "a send" { // which may block
				return steps
			}
			if wait.Path.Implies(step.Path) {
				steps = append(steps, step)
			}
		default:
			return steps
		}
	}
	return steps
}
