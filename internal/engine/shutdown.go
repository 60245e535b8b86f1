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
	s := election.Shutdown{
		Place: t.place(end.Pos, end.Stack), Call: end.Name, OnLoss: t.position(campaign.OnStopped), NoContext: campaign.NoContext,
		Trigger: e.trigger(), EarlyExit: t.action(e.span.EarlyExit()), Outlives: e.outliving(), OneShot: e.isOneShot(),
		Awaited: end.Thread.Kind == trace.MainThread || end.Thread.Kind == trace.Detached,
	}
	if !s.OnLoss.IsValid() {
		s.OnLoss = s.Pos
	}
	after := e.aftermath()
	s.LivesOn = e.livesOn(after)
	for _, step := range after {
		var first **election.Action
		switch step.Kind {
		case trace.Exit:
			s.Complete = t.entry.IsMain() && end.Thread.Kind == trace.MainThread && !end.Repeats
		case trace.Write:
			first = &s.Write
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
	case e.span.SignalMayFire(e.Context):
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

// livesOn reports whether, once the lease is lost, the process surely neither ends, nor stops its work, nor campaigns again.
func (e ending) livesOn(aftermath []*trace.Step) bool {
	if e.site.Library.EndsProcess || e.Supervised || e.End.Repeats || e.runnableMayExit() {
		return false
	}
	if e.Leading != nil && (e.ObeysContext || !e.acts(e.Leading) || e.acts(e.Stopped) || e.acts(e.Observer) || e.pollsLeadership()) {
		return false
	}
	for _, step := range aftermath {
		if step.Kind != trace.Log {
			waitsForSignal := step.Kind == trace.Wait && e.span.SignalFires(step.Event)
			return step.Thread == e.End.Thread && (step.Kind == trace.Block || waitsForSignal)
		}
	}
	return e.End.Thread.Kind == trace.Goroutine && !e.End.Thread.Leading
}

// runnableMayExit reports whether a runnable may end the process once its manager has stopped it.
func (e ending) runnableMayExit() bool {
	for _, step := range e.span.Steps {
		if step.Kind == trace.Exit && step.Thread.Managed && len(step.After) > 0 {
			return true
		}
	}
	return false
}

// acts reports whether a callback, which may be nil, does anything but log.
func (e ending) acts(callback *trace.Thread) bool {
	for _, step := range e.span.Steps {
		if callback != nil && step.Kind != trace.Log && step.Thread.Within(callback) {
			return true
		}
	}
	return false
}

// pollsLeadership reports whether the work may ask the elector if it still leads.
func (e ending) pollsLeadership() bool {
	return e.site.Polled || e.site.Handle != nil && e.site.Handle.Escaped && len(e.index.Selections(e.entry.File.Pkg, "IsLeader")) > 0
}
