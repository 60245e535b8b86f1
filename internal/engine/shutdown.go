package engine

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/trace"
)

// An ending is a campaign among the steps of its process.
type ending struct {
	*run
	*libs.Campaign
	site *libs.Site
	span *trace.Span
}

func (t *timeline) shutdown(site *libs.Site, campaign *libs.Campaign) election.Shutdown {
	end := campaign.End
	e := ending{t.run, campaign, site, trace.NewSpan(end, t.steps(site.Command))}
	course := &trace.Course{
		Span: e.span, Program: process{t.run, t.m.Compatible(end.Path), site.Identity.Value},
		Work: campaign.Work, Leading: campaign.Leading, Stopped: campaign.Stopped, Polled: site.Polled,
	}
	s := election.Shutdown{
		Place: t.place(end.Pos, end.Stack), Call: end.Name, OnLoss: t.position(campaign.OnStopped), NoContext: campaign.NoContext,
		Trigger: e.trigger(), EarlyExit: t.action(course.EarlyExit()), Outlives: e.outliving(), OneShot: e.isOneShot(),
		Awaited: end.Thread.Kind == trace.MainThread || end.Thread.Kind == trace.Detached,
	}
	if !s.OnLoss.IsValid() {
		s.OnLoss = s.Pos
	}
	if s.Mutex = course.IsMutex(); !s.Mutex {
		s.Survival, s.Abandons, s.Unstopped = e.survival(course), t.action(course.Abandonment()), t.action(course.UnstoppedWrite())
	}
	for _, step := range e.aftermath() {
		var first **election.Action
		switch step.Kind {
		case trace.Exit:
			s.Complete = t.entry.IsMain() && end.Thread.Kind == trace.MainThread && !end.Repeats
		case trace.Write:
			first = &s.Write
			if s.SharedWrite == nil && !course.ConductOf(step).OnOwnPod {
				s.SharedWrite = t.action(step)
			}
		case trace.Unread:
			first = &s.Unread
		case trace.Wait, trace.Block, trace.Linger, trace.Mark:
			first = &s.Lingers
		}
		if first != nil && *first == nil {
			if *first = t.action(step); s.Work == nil {
				s.Work = *first
			}
		}
	}
	return s
}

func (e ending) trigger() election.Trigger {
	switch {
	case e.span.SignalFires(e.Context):
		return election.OnSignal
	case e.span.SignalMayFire(e.Context) && (e.mayCatchSignals || !e.entry.IsMain() || e.NoContext):
		return election.UnknownTrigger
	}
	return election.NotOnSignal
}

// outliving returns a write to the cluster by a goroutine that the election does not stop, or nil.
func (e ending) outliving() *election.Outliving {
	for _, step := range e.span.Steps {
		if step.Kind == trace.Write && !step.Thread.IsManaged() && e.span.IsConcurrent(step) && !e.End.Thread.Within(step.Thread) {
			started := step.Thread
			for started.Synchronous && started.Parent.Parent != nil {
				started = started.Parent
			}
			if !started.Synchronous {
				return &election.Outliving{Start: e.position(started.Pos), Call: step.Name, At: e.position(step.Pos), Certain: true}
			}
		}
	}
	return nil
}

// isOneShot reports whether the leader's work always ends the election itself.
func (e ending) isOneShot() bool {
	for _, step := range e.span.Steps {
		if step.Kind == trace.Fire && step.Event == e.Context && step.Thread == e.Leading && isUnconditional(step) {
			return true
		}
	}
	return false
}

// isUnconditional reports whether a step of a callback is under no condition of its own.
func isUnconditional(step *trace.Step) bool { return step.Thread.Path.Implies(step.Path) }

// aftermath returns the steps that may run once the call has returned or, for
// client-go, is about to: the lease has been given up by then.
func (e ending) aftermath() []*trace.Step {
	if e.site.Library.EndsProcess {
		return nil
	}
	var steps []*trace.Step
	for _, step := range e.span.Steps {
		inStopped := e.Stopped != nil && step.Thread.Within(e.Stopped)
		if !step.Follows(e.End) || step.Thread.Leading != e.End.Thread.Leading && !inStopped {
			continue
		}
		steps = append(steps, step)
		if step.Kind == trace.Exit && step.Thread == e.Stopped && isUnconditional(step) {
			break
		}
	}
	return steps
}

// survival says how the process outlives a lost lease, or is nil if it may not.
func (e ending) survival(course *trace.Course) *election.Survival {
	if e.site.Library.EndsProcess || e.Supervised {
		return nil
	}
	survival := course.Survival()
	if survival == nil || e.isWatched() {
		return nil
	}
	if !course.Polled && e.pollsLeadership() { // a search, and so left until it matters
		course.Polled = true
		if survival = course.Survival(); survival == nil {
			return nil
		}
	}
	hasWork := e.Leading != nil && e.acts(e.Leading)
	return &election.Survival{WorksOn: hasWork && !e.ObeysContext && !survival.Reacts && !course.Polled}
}

// acts reports whether a callback does anything but log.
func (e ending) acts(callback *trace.Thread) bool {
	for _, step := range e.span.Steps {
		if step.Kind != trace.Log && step.Thread.Within(callback) {
			return true
		}
	}
	return false
}

// isWatched reports whether a health check asks the elector, other than through the WatchDog of its configuration.
func (e ending) isWatched() bool {
	return e.site.Checked || e.site.Handle != nil && e.site.Handle.Escaped && len(e.index.Selections(e.entry.File.Pkg, "SetLeaderElection")) > 0
}

// pollsLeadership reports whether the work may ask the elector if it still leads.
func (e ending) pollsLeadership() bool {
	return e.site.Polled || e.site.Handle != nil && e.site.Handle.Escaped && len(e.index.Selections(e.entry.File.Pkg, "IsLeader")) > 0
}
