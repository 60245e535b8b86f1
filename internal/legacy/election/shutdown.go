package election

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
)

// callbackLabel marks the threads of an elector's callbacks.
const callbackLabel = "election callback"

// A campaign is a call that takes part in the election until its context ends.
type campaign struct {
	site    *Site
	context *flow.Event
	end     *flow.Step // the call returns

	// The threads of a client-go elector's callbacks.
	leading, stopped, observer *flow.Thread
	onStopped                  token.Pos
	obeysContext               bool // the leader's work is given a context, and uses it
	supervised                 bool // a watchdog or client-go's recovery deals with a lost lease
	exits                      bool // the library ends the process
}

// A Shutdown says how an election ends.
type Shutdown struct {
	// Place is the call that runs the election, and Call its name.
	Place
	Call string
	// Trigger says whether SIGTERM ends its context.
	Trigger Trigger
	// Awaited is set if the call is not in a goroutine or callback.
	Awaited bool
	// EarlyExit ends the process at SIGTERM without waiting for the call.
	EarlyExit *flow.Step
	// Work is the first step after the call that does more than log, flush or exit.
	Work *flow.Step
	// Write is the first write to the cluster after the call.
	Write *flow.Step
	// Unowned is a write to the cluster by a goroutine that the election does not stop.
	Unowned *flow.Step
	// OneShot is set if the leader ends the election itself once its task is done.
	OneShot bool
	// Complete is set if everything up to the end of the process is in view.
	Complete bool
	// LivesOn is set if, once the lease is lost, the process does not end,
	// stop its work or campaign again. OnLoss is where it should.
	LivesOn bool
	OnLoss  token.Pos
}

func (c *campaign) shutdown() *Shutdown {
	run, thread := c.site.Run, c.end.Thread
	s := &Shutdown{
		Place: Place{c.end.Pos, c.end.Stack}, Call: c.end.Name, OnLoss: c.onStopped,
		Trigger: c.trigger(), EarlyExit: c.earlyExit(), LivesOn: c.livesOn(),
		Awaited: thread.Kind == flow.MainThread || thread.Kind == flow.Detached,
	}
	if !s.OnLoss.IsValid() {
		s.OnLoss = c.end.Pos
	}
	for _, step := range c.aftermath() {
		switch step.Kind {
		case flow.Exit:
			s.Complete = run.IsMain() && thread.Kind == flow.MainThread && !c.end.Repeats
		case flow.Log, flow.Store:
		default:
			if s.Work == nil && (step.Kind != flow.Fire || step.Name != "cancel") {
				s.Work = step
			}
			if s.Write == nil && step.Kind == flow.Write {
				s.Write = step
			}
		}
	}
	for _, step := range run.machine.Steps {
		if step.Kind == flow.Write && !isManaged(step.Thread) && c.concurrent(step) && !c.end.Thread.Within(step.Thread) {
			s.Unowned = step
		}
		if step.Kind == flow.Fire && step.Event == c.context && step.Thread == c.leading && c.alwaysReaches(step) {
			s.OneShot = true
		}
	}
	return s
}

// isManaged reports whether controller-runtime or an elector runs the thread, and so stops it.
func isManaged(t *flow.Thread) bool {
	// A callback, such as that of a retry, runs within its caller, unless it is a timer's.
	return t.Label != "" || strings.HasPrefix(t.Via.Pkg, knowledge.ControllerRuntime) ||
		t.Kind == flow.Callback && t.Via.Pkg != "time" && isManaged(t.Parent)
}

// CanRelease reports whether the lease may be released at SIGTERM.
func (s *Shutdown) CanRelease() bool { return s.Trigger != NotOnSignal && s.EarlyExit == nil }

// aftermath returns the steps that may run once the call has returned or, for
// client-go, is about to: the lease has been given up by then.
func (c *campaign) aftermath() (steps []*flow.Step) {
	if c.exits {
		return nil
	}
	for _, step := range c.site.Run.machine.Steps {
		inStopped := c.stopped != nil && step.Thread.Within(c.stopped)
		if !step.Follows(c.end) || step.Thread.Label != c.end.Thread.Label && !inStopped {
			continue
		}
		steps = append(steps, step)
		if step.Kind == flow.Exit && step.Thread == c.stopped && c.alwaysReaches(step) {
			break
		}
	}
	return steps
}

// alwaysReaches reports whether a step of a callback is under no condition of its own.
func (c *campaign) alwaysReaches(step *flow.Step) bool {
	return step.Thread.Path.Implies(step.Path)
}

func (c *campaign) livesOn() bool {
	if c.exits || c.supervised || c.end.Repeats {
		return false
	}
	if c.leading != nil && (c.obeysContext || !c.acts(c.leading) || c.acts(c.stopped) || c.acts(c.observer) || c.pollsLeadership()) {
		return false
	}
	for _, step := range c.aftermath() {
		if step.Kind != flow.Log {
			return step.Thread == c.end.Thread && (step.Kind == flow.Block || step.Kind == flow.Wait && c.signalled(step.Event))
		}
	}
	return c.end.Thread.Kind == flow.Goroutine && c.end.Thread.Label == ""
}

// acts reports whether a callback does anything but log.
func (c *campaign) acts(callback *flow.Thread) bool {
	return callback != nil && slices.ContainsFunc(c.site.Run.machine.Steps, func(step *flow.Step) bool {
		return step.Kind != flow.Log && step.Thread.Within(callback)
	})
}

// pollsLeadership reports whether the work may ask the elector if it still leads.
func (c *campaign) pollsLeadership() bool {
	home := c.site.Run.Entry.File.Pkg.Program.FileAt(c.site.Pos).Pkg
	return c.site.polled || c.site.elector != nil && c.site.elector.Escaped() &&
		slices.ContainsFunc(home.Files, func(file *program.File) bool { return file.Contains(".IsLeader") })
}
