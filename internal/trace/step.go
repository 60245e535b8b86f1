// Package trace records what a program does, and works out what can happen before what.
//
// The interpreter runs each goroutine to its end at the point where it starts,
// and both arms of each branch one after the other. The order of the recorded
// [Step]s is therefore not the order in time. Four things say what is:
//
//   - A step's Next lists what can come straight after it. The steps thus form the
//     control-flow graph of the program, with every call that was followed inlined.
//   - A step's [Guard] is its path condition. Steps on opposite arms of one [Branch] exclude each other.
//   - A step's After lists the waits and marks that happen before it: earlier
//     in its [Thread], or before the go statement that started the thread.
//   - An [Event] is a context that ends or a channel that becomes ready. It links
//     the steps that fire it to the steps that wait for it.
//
// A [Span] asks, for one long-running call, what SIGTERM does to it and what follows it.
// A [Course] asks how the process goes on while no signal comes.
package trace

import (
	"go/token"
	"slices"
)

// A StepKind classifies what a program does.
type StepKind int

// The kinds of step.
const (
	Unread StepKind = iota // a call of code that was not read
	Log                    // logging, telemetry, or a flush of either
	Store                  // a store to a variable that another thread can see
	Local                  // a call that cannot change the cluster
	Linger                 // a Local call that may go on for long, as a server or a poll does
	Write                  // a write to the cluster
	Exit                   // the process ends
	Block                  // the thread never goes on
	Wait                   // a wait for an Event
	Fire                   // a cancel or close, which fires an Event at once
	Send                   // a send, which fires an Event but may block
	Mark                   // the return of a call that a Span is about

	// These only give the graph its shape, and are in no list of steps.
	Point   // the start of a thread, a round or an arm. With an Event, it is passed only once that has fired
	Return  // the end of a thread, or of an entry point other than func main
	Failure // a thread hands an error to the library that has started it
)

// A Step is one thing that a program does.
type Step struct {
	Kind StepKind
	// Name is for messages only.
	Name string
	Pos  token.Pos
	// Event is what is waited for or fired, or the context that a call was given.
	Event  *Event
	Stack  *Stack
	Path   *Guard
	Thread *Thread
	// Repeats is set inside a loop.
	Repeats bool
	// After holds the steps with an Event, and the marks, that may happen before it.
	After []*Step
	// Next holds the steps that can come straight after it, and the Start of each thread that it leads to.
	Next []*Step
	// Index is its place in the order of recording.
	Index int
}

// Follows reports whether earlier may happen before the step.
func (s *Step) Follows(earlier *Step) bool { return slices.Contains(s.After, earlier) }

// A Stack is a chain of calls, innermost first.
type Stack struct {
	// Call is the call in Parent's function; NoPos for an entry point.
	Call token.Pos
	// Func and End are where the called function starts and ends.
	Func, End token.Pos
	Parent    *Stack
}

// A ThreadKind says how a thread was started.
type ThreadKind int

// The kinds of thread.
const (
	MainThread ThreadKind = iota // the entry point's
	Goroutine                    // runs once, and its result is dropped
	Callback                     // handed to code that was not read, which may run it at any time, and again
	Detached                     // a command that is executed out of view
)

// A Thread is a sequence of steps.
type Thread struct {
	Kind   ThreadKind
	Parent *Thread
	Pos    token.Pos
	Stack  *Stack
	// Path is the one on which it starts.
	Path *Guard
	// Start is its first step.
	Start *Step
	// Via names the library function that was handed the code, if that is known.
	Via string
	// Managed is set if a manager runs the thread, and waits for it when it stops.
	Managed bool
	// Synchronous is set if the library returns only once the thread has ended.
	Synchronous bool
	// Once is set on a Callback that the library runs only once, and whose failure it acts on.
	Once bool
	// Repeats is set if it is started inside a loop.
	Repeats bool
	// Deferred is set if it stands for a call that a loop defers, and so really runs later.
	Deferred bool
	// OnSignal is set if the library may start it because of a signal.
	OnSignal bool
	// Leading is set in a callback of an elector, and in the threads that it starts.
	Leading bool
}

// Within reports whether t is ancestor or was started by it.
func (t *Thread) Within(ancestor *Thread) bool {
	for ; t != nil; t = t.Parent {
		if t == ancestor {
			return true
		}
	}
	return false
}

// IsManaged reports whether a manager or an elector runs the thread, itself or through a call that waits for it.
func (t *Thread) IsManaged() bool {
	return t.Leading || t.Managed || t.Synchronous && t.Parent.IsManaged()
}

// An Event is the end of a context, or a channel that becomes ready.
type Event struct {
	// Signal is set if SIGTERM fires it.
	Signal bool
	// Opaque is set if code that was not read may fire it.
	Opaque bool
	// OfGroup is set if it is the context of an errgroup, and so Opaque only because any member may fail.
	OfGroup bool
	// Cancelable is set if it has a cancel function.
	Cancelable bool
	// Expires is set if it also has a deadline.
	Expires bool
	// Channel is set if it is a channel that own code has made, and Context if own code has asked it for its Done or Err.
	Channel, Context bool
	// Shared is set if code that was not read may wait for it or, if it is a channel, fire it.
	Shared bool
	// Parents are the events that fire it.
	Parents []*Event
	// Either is set if it is just one of its Parents, depending on the path.
	Either bool
	// Firings are the steps that fire it.
	Firings []*Step
	// Group is set if it is the end of a group of goroutines.
	Group *Group
}

// A Group is a sync.WaitGroup or an errgroup.Group.
type Group struct {
	// Members holds, for each thread that is seen to be in the group, the steps at which it is done.
	// It has none if it never is.
	Members map[*Thread][]*Step
	// Count is how many members it has been told to wait for. Uncounted is set if that is not known.
	Count     int
	Uncounted bool
}
