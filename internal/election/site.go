package election

import (
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Key names one of the eight settings.
type Key int

// The settings, in the order in which they are shown.
const (
	Enabled Key = iota
	Release
	ID
	Namespace
	Lease
	Renew
	Retry
	Lock
	NumKeys
)

// String returns the setting's name in JSON.
func (k Key) String() string {
	return [...]string{"enabled", "release_on_cancel", "id", "namespace", "lease_duration", "renew_deadline", "retry_period", "resource_lock"}[k]
}

// IsDuration reports whether the setting is one of the three timings.
func (k Key) IsDuration() bool { return k == Lease || k == Renew || k == Retry }

// Timings lists the three timing settings.
func Timings() []Key { return []Key{Lease, Renew, Retry} }

// A Setting is one value of a site.
type Setting struct {
	// Value is a term of the entry point's Graph.
	Value symbolic.Ref
	// Pos is where the code sets it, if it does.
	Pos     place.Position
	Origins []symbolic.Origin
	// Stray is set if a flag is meant for the setting and does not reach it.
	Stray bool
}

// A Site is a call that makes a manager or an elector, as one entry point reaches it.
type Site struct {
	// Key identifies the call. It is the same in every driver and from every entry point.
	Key string
	place.Place
	// Callers holds where each function on the way to the call is declared, innermost first.
	Callers  []place.Position
	Library  Library
	Versions knowledge.Versions
	Entry    *Entry
	// Command holds the words of the subcommand that leads to the call.
	Command []string
	// InCommand is set if a flag library runs the call as part of that command, which may be the root.
	InCommand bool
	// Route holds the program's own tests of os.Args on the way to the call.
	Route symbolic.Route
	// WholeRoute is set if nothing else that is unknown, such as an operand from a flag library, decides whether it gets there.
	WholeRoute bool
	// Path holds the conditions on the way to the call that bear on its settings.
	Path []symbolic.Fact
	// Dead is set if a constant condition keeps the program from the call.
	Dead bool
	// Guarded is set if the library has no on/off switch, so that the conditions around the call are that.
	Guarded bool
	// CanElect is set if election can be on.
	CanElect bool
	// ServesTests is set in a test helper, which starts and stops the election as no deployment does.
	ServesTests bool

	Settings [NumKeys]Setting
	// Identity is that of an elector, and GracefulTimeout that of a manager.
	Identity, GracefulTimeout Setting
	// TestsIdentity is set if the program branches on a variable that the identity comes from, as it does to refuse an empty one.
	TestsIdentity bool
	// CustomLock is set if a manager may be given a lock, which replaces its ID, namespace and lock type.
	CustomLock bool
	// OwnCluster is set if the lock is taken with a config of its own, from a kubeconfig.
	OwnCluster bool
	// NamespaceList is the flag or variable that the lock's namespace always comes
	// from, if the program also uses it as a list with commas.
	NamespaceList *symbolic.Origin

	// Literal is the start of the struct literal that the options grew from, if only one.
	Literal place.Position
	// SharesOptions is set if another site of the model has the same call or the same literal.
	SharesOptions bool
	// ParsedFlags holds the IDs of the flags that the site's command has, and that are parsed before Literal is evaluated.
	ParsedFlags []int

	// Runnables are what own code adds to a manager.
	Runnables []Runnable
	// HidesRunnables is set if code that was not run has the manager, and so may add others.
	HidesRunnables bool
	Standby        Standby
	// SharedLimiter is where the lock's client gets a rate limiter that other clients have too, if it does.
	SharedLimiter place.Position
	// Shutdowns has one entry for each call in view that runs the election.
	Shutdowns []Shutdown
}

// A Runnable is a task that is added to a manager.
type Runnable struct {
	place.Place
	// Type is the name of its type, or "" if that is not known.
	Type string
	// LeaderOnly says whether the manager runs it only on the leader.
	LeaderOnly Answer
	// Goroutine is the index in Entry.Goroutines of the run of its Start method, or -1 if that is not own code.
	Goroutine int
}

// An Answer is yes, no, or not known.
type Answer int

// The answers.
const (
	Unsure Answer = iota
	Yes
	No
)

// A Trigger says whether SIGTERM ends a context.
type Trigger string

// The triggers.
const (
	OnSignal       Trigger = "signal"
	NotOnSignal    Trigger = "no-signal"
	UnknownTrigger Trigger = "unknown"
)

// A Shutdown says how an election ends.
type Shutdown struct {
	// Place is the call that runs the election, and Call its name.
	place.Place
	Call string
	// Trigger says whether SIGTERM ends its context. It is OnSignal or UnknownTrigger if the call takes none.
	Trigger Trigger
	// NoContext is set if the call takes no context, as in the oldest client-go.
	NoContext bool
	// Awaited is set if the call is not in a goroutine or callback.
	Awaited bool
	// EarlyExit ends the process at SIGTERM without waiting for the call.
	EarlyExit *Action
	// Write is the first write to the cluster after the call.
	Write *Action
	// Unread is the first call after it of code that was not read, and so may write.
	Unread *Action
	// Lingers is the first step after it that can keep the process alive: a wait, a sleep or a server.
	Lingers *Action
	// Work is the first of Write, Unread and Lingers.
	Work *Action
	// Outlives is own code that may write to the cluster and that the election
	// does not stop. For a site that the release fix could mend, all own code is searched.
	Outlives *Outliving
	// Unseen is a call in code that was not run, which may run the election too or
	// exit at a signal. Only a site that the release fix could mend is searched for one.
	Unseen *Action
	// OneShot is set if the leader ends the election itself once its task is done.
	OneShot bool
	// Complete is set if everything up to the end of the process is in view.
	Complete bool
	// Survival is set if, once the lease is lost, the process neither ends nor campaigns again. OnLoss is where it should.
	Survival *Survival
	OnLoss   place.Position
	// Mutex is set if the lease is held for one job, after which the program gives it up.
	Mutex bool
	// Abandons is the test of an error at which the leader's work returns, while the lease is still renewed.
	Abandons *Action
	// Unstopped is a write of the leader's work that a signal neither cuts short nor waits for before it ends the election.
	Unstopped *Action
	// SharedWrite is like Write, but leaves out those to the replica's own pod.
	SharedWrite *Action
}

// A Survival is a process that outlives its election.
type Survival struct {
	// WorksOn is set if nothing tells the leader's work of the loss.
	WorksOn bool
}

// IsMutex reports whether the lease is only a mutex around one job, and so no operator's election.
func (s *Site) IsMutex() bool {
	for _, shutdown := range s.Shutdowns {
		if !shutdown.Mutex {
			return false
		}
	}
	return len(s.Shutdowns) > 0
}

// CanRelease reports whether the lease may be released at SIGTERM.
func (s Shutdown) CanRelease() bool {
	return !s.NoContext && s.Trigger != NotOnSignal && s.EarlyExit == nil
}

// Outliving is own code that can go on after the election has ended.
type Outliving struct {
	// Start is the go statement, or the call that hands the code to a library. It
	// is nowhere if the program has too much code to search.
	Start place.Position
	// Call names the write or, unless Certain, the call of code that was not read. At is where it is.
	Call    string
	At      place.Position
	Certain bool
}
