package engine

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// chores returns the loops that the replica starts on its way to the election, and that write to the cluster.
func (p *replica) chores() (all []election.Chore) {
	campaign := p.draft.Standby.Barrier
	if len(p.draft.Campaigns) == 1 {
		campaign = p.draft.Campaigns[0].End
	}
	if campaign == nil || p.IsMutex() || p.isNodeAgent {
		return nil
	}
	add := func(start token.Pos, stack *trace.Stack) {
		found := p.effects.Chore(p.index, p.entry.File.Pkg, start)
		if found != nil && !slices.ContainsFunc(all, func(old election.Chore) bool { return old.Loop == found.Loop }) {
			found.Place = p.place(start, stack)
			all = append(all, *found)
		}
	}
	for _, thread := range p.m.Threads {
		if thread.Kind == trace.Goroutine && !campaign.Thread.Within(thread) && p.isOnEveryReplica(thread.Parent, thread.Start, campaign) {
			add(thread.Pos, thread.Stack)
		}
	}
	// The goroutines of a function that was skipped have no threads.
	for _, step := range p.own {
		skipped := p.callees[step].fn
		if skipped == nil || skipped.Syntax() == nil {
			continue
		}
		starts := p.outlineOf(skipped).goStatements
		if len(starts) == 0 || !p.isOnEveryReplica(step.Thread, step, campaign) {
			continue
		}
		for _, start := range starts {
			add(start, &trace.Stack{Call: step.Pos, Parent: step.Stack})
		}
	}
	return all
}

// isOnEveryReplica reports whether a thread comes to a step without waiting for this election or another.
func (p *replica) isOnEveryReplica(thread *trace.Thread, step, campaign *trace.Step) bool {
	if step == nil || thread.IsManaged() || !campaign.Thread.Within(thread) || !p.takes(step.Path) {
		return false
	}
	for _, other := range p.elections.Sites {
		if barrier := other.Standby.Barrier; barrier != nil && barrier.Index < step.Index {
			return false
		}
	}
	// Once any campaign is under way, whatever holds the thread up may be waiting for the lease.
	for _, other := range p.elections.Sites {
		for _, earlier := range other.Campaigns {
			if earlier.End.Index < step.Index && !p.turns.Excludes(earlier.End.Path) && p.mayWaitBetween(thread, earlier.End, step) {
				return false
			}
		}
	}
	return true
}

func (p *replica) mayWaitBetween(thread *trace.Thread, from, to *trace.Step) bool {
	return slices.ContainsFunc(p.own, func(step *trace.Step) bool {
		waits := step.Kind == trace.Wait || step.Kind == trace.Unread || step.Kind == trace.Linger || step.Kind == trace.Mark
		return waits && step.Thread == thread && from.Index <= step.Index && step.Index < to.Index
	})
}

// runsOnEachNode reports whether the program is told its node. Such an agent elects for a part of its work only.
func (r *run) runsOnEachNode() bool {
	for _, flag := range r.line.Flags {
		if knowledge.NamesNode(election.Squeezed(flag.Name)) {
			return true
		}
	}
	return slices.ContainsFunc(r.env.Reads, func(read models.EnvRead) bool { return knowledge.NamesNode(election.Squeezed(read.Name)) })
}
