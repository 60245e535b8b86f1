package engine

import (
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/trace"
)

// A timeline holds the steps of a run by subcommand, so that the work for one site does not grow with the others.
type timeline struct {
	*run
	// shared holds the indices of the steps outside any command.
	shared []int
	// goroutines holds the index of each thread in Entry.Goroutines.
	goroutines  map[*trace.Thread]int
	isNodeAgent bool
}

// newTimeline also lists the goroutines and the writes of the run in its Entry.
func (r *run) newTimeline() *timeline {
	t := &timeline{run: r, goroutines: map[*trace.Thread]int{}, isNodeAgent: r.runsOnEachNode()}
	inCommand := make([]bool, len(r.m.Steps))
	for _, c := range r.line.Commands {
		for i := c.FirstStep; i < min(c.EndStep, len(inCommand)); i++ {
			inCommand[i] = true
		}
	}
	for _, thread := range r.m.Threads {
		if thread.Path.IsSuperseded() || thread.Path.IsDead() {
			continue
		}
		t.goroutines[thread] = len(r.frozen.Goroutines)
		r.frozen.Goroutines = append(r.frozen.Goroutines, election.Goroutine{
			Place: r.place(thread.Pos, thread.Stack), Via: thread.Via, Parent: t.indexOf(thread.Parent), Managed: thread.IsManaged(),
		})
	}
	for i, step := range r.m.Steps {
		if !inCommand[i] {
			t.shared = append(t.shared, i)
		}
		if step.Kind == trace.Write && !step.Path.IsSuperseded() {
			r.frozen.Writes = append(r.frozen.Writes, election.Write{Action: *r.action(step), Goroutine: t.indexOf(step.Thread), Repeats: step.Repeats})
		}
	}
	return t
}

func (t *timeline) indexOf(thread *trace.Thread) int {
	if i, ok := t.goroutines[thread]; ok {
		return i
	}
	return -1
}

// action returns a step, which may be nil, as plain data.
func (r *run) action(step *trace.Step) *election.Action {
	if step == nil {
		return nil
	}
	return &election.Action{Name: step.Name, Place: r.place(step.Pos, step.Stack)}
}

// steps returns those of a process that runs a command. Outside any command, that may be all.
func (t *timeline) steps(c *cmdline.Command) []*trace.Step {
	var steps []*trace.Step
	if c == nil {
		steps = slices.Clone(t.m.Steps)
	} else {
		before, _ := slices.BinarySearch(t.shared, c.FirstStep)
		for _, i := range t.shared[:before] {
			steps = append(steps, t.m.Steps[i])
		}
		steps = append(steps, t.m.Steps[min(c.FirstStep, len(t.m.Steps)):min(c.EndStep, len(t.m.Steps))]...)
		for _, i := range t.shared[before:] {
			steps = append(steps, t.m.Steps[i])
		}
	}
	return slices.DeleteFunc(steps, func(step *trace.Step) bool { return step.Path.IsSuperseded() })
}

func (t *timeline) runnables(draft *libs.Site) []election.Runnable {
	var all []election.Runnable
	for _, added := range draft.Runnables {
		all = append(all, election.Runnable{Place: t.place(added.Pos, added.Stack), Type: added.Type, LeaderOnly: added.LeaderOnly, Goroutine: t.indexOf(added.Thread)})
	}
	return all
}
