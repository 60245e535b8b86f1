// Package libs has one [Descriptor] for each election library.
//
// A descriptor says two things. Library is plain data for the rules: what this
// version can do. Calls says what the library's entry points do, in the terms of
// package interp: each reads its options, and adds a [Site] to the [Run].
// A call that then takes part in the election adds a [Campaign] to its site.
//
// The engine turns these drafts into the finished model once the run is over.
// It knows no election library by name, and nor do the rules.
package libs

import (
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A Descriptor describes an election library.
type Descriptor struct {
	// Library says what it can do, given the versions that the program is built with.
	Library func(Build) election.Library
	// Calls models each of its kinds of entry point and companion. The tables in package knowledge say which functions those are.
	Calls map[knowledge.EntryKind]func(*Entry) interp.Value
}

// All returns the descriptors.
func All() []Descriptor {
	return []Descriptor{
		controllerRuntime(), clientGo(), leaderForLife(), csi(), controllerCmd(),
		knative(), wrangler(), kooper(), provisioner(), cloudProvider(), scheduler(),
	}
}

// A Run holds the sites of one run of an entry point.
type Run struct {
	Sites    []*Site
	Rotators []Rotator
	// LimiterOwners holds x for each assignment to x.RateLimiter that has been run.
	LimiterOwners []ast.Expr

	M        *interp.Machine
	Tables   *knowledge.Tables
	Contexts *models.Contexts
	Env      *models.Environment
	Line     *cmdline.Line
	// Modules holds the versions of the libraries, by module path.
	Modules map[string]string

	locks map[*interp.Object]lock
	// provisioners holds the settings of each of the provisioner library's controllers, for its options to change.
	provisioners map[*interp.Object]*interp.Pointer
	configUses   []configUse
	// presented holds where the certificate watchers are made that a webhook server uses.
	presented []token.Pos
	// late holds what is read once the entry point has run.
	late []func()
}

// An Entry is a call of one of a library's entry points or companions.
type Entry struct {
	*Run
	*models.Call
	Build
	// Options is the index of the argument that the table points to.
	Options int
	library election.Library
}

// Call implements models.Model.
func (r *Run) Call(call *models.Call) interp.Value {
	if maker, ok := r.Tables.Locks[call.Symbol]; ok {
		return r.makeLock(maker, call)
	}
	entry, ok := r.Tables.Entries[call.Symbol]
	if !ok {
		if entry.Kind, ok = r.Tables.Companions[call.Symbol]; !ok {
			return nil
		}
	}
	for _, descriptor := range All() {
		if model := descriptor.Calls[entry.Kind]; model != nil {
			build := r.buildOf(call.Symbol.Pkg)
			return model(&Entry{r, call, build, entry.Arg, descriptor.Library(build)})
		}
	}
	return nil
}

// Finish reads what libraries read late. It is called once the entry point has run.
func (r *Run) Finish() {
	for _, read := range r.late {
		read()
	}
}

// A Site is the draft of an election.Site.
type Site struct {
	Pos      token.Pos
	Stack    *trace.Stack
	Path     *trace.Guard
	Command  *cmdline.Command
	Library  election.Library
	Versions knowledge.Versions

	Settings                  [election.NumKeys]interp.Field
	Identity, GracefulTimeout interp.Field
	// Guarded is set if the conditions around the call are the on/off switch.
	Guarded    bool
	CustomLock bool
	OwnCluster bool
	Literal    *interp.Literal

	Campaigns []*Campaign
	Runnables []Runnable
	Standby   Standby
	// SharedLimiter is where the lock's client gets a rate limiter that other clients have too.
	SharedLimiter token.Pos
	// Handle is the manager or elector that the call returns, if any.
	Handle *interp.Object
	// Polled is set if the program asks the elector who leads.
	Polled bool
	// Checked is set if it asks the elector whether it is healthy.
	Checked bool
}

// A Campaign is a call that takes part in the election until its context ends.
type Campaign struct {
	// Given is the context that it is given, and Context the end of that.
	Given     interp.Value
	Context   *trace.Event
	NoContext bool
	// Work is the end of the context that the leader's work is given, if any.
	Work *trace.Event
	// End is the step at which the call returns.
	End *trace.Step
	// These are the threads of an elector's callbacks: the leader's work, and that for a lost lease.
	Leading, Stopped *trace.Thread
	OnStopped        token.Pos
	// ObeysContext is set if the leader's work is given a context, and uses it.
	ObeysContext bool
	// Supervised is set if a watchdog, or the library itself, deals with a lost lease.
	Supervised bool
}

// A Runnable is the draft of an election.Runnable.
type Runnable struct {
	Pos        token.Pos
	Stack      *trace.Stack
	Type       string
	LeaderOnly election.Answer
	// ByDefault is set if it has no NeedLeaderElection method.
	ByDefault bool
	Thread    *trace.Thread // nil if it is not own code
}

// newSite adds a site at a call, with election on and nothing else set.
func (e *Entry) newSite(call *interp.Call) *Site {
	site := &Site{Pos: namePos(call), Stack: e.M.Stack(), Path: e.M.Path(), Command: e.Line.Running(), Library: e.library, Versions: e.Versions}
	for key := range site.Settings {
		site.Settings[key].Value = interp.Zero{}
	}
	site.Settings[election.Enabled].Value = &interp.Const{Scalar: symbolic.Bool(true), Pos: call.Pos}
	site.Identity.Value, site.GracefulTimeout.Value = &interp.Unknown{}, interp.Zero{}
	e.Sites = append(e.Sites, site)
	return site
}

// namePos is the start of a call or, in a chain of calls, the name of its method.
func namePos(call *interp.Call) token.Pos {
	if call.Expr != nil {
		if selector, ok := call.Expr.Fun.(*ast.SelectorExpr); ok {
			if _, plain := selector.X.(*ast.Ident); !plain {
				return selector.Sel.Pos()
			}
		}
	}
	return call.Pos
}

// lead runs the leader's work, and then marks the end of the election.
func (r *Run) lead(site *Site, call *interp.Call, ctx, work interp.Value) *Campaign {
	m := r.M
	campaign := &Campaign{Given: ctx, Context: m.EventOf(ctx), Leading: callback()}
	fn, known := m.Unbox(work).(*interp.Func)
	campaign.ObeysContext = !known || fn.UsesFirstParam()
	if !interp.NeverSet(work) {
		child := r.Contexts.Child(ctx, call.Pos)
		campaign.Work = child.Event
		site.Standby.leads(m, work, campaign.Leading)
		m.Spawn(campaign.Leading, work, call.Pos, child)
	}
	campaign.End = m.Mark(call.Pos, call.Callee.Short())
	site.Campaigns = append(site.Campaigns, campaign)
	return campaign
}

// libraryFunction returns a function of another library.
func (e *Entry) libraryFunction(pkg, name string) interp.Value {
	return e.M.Peek(e.M.LibraryVariable(interp.Symbol{Pkg: pkg, Name: name}))
}

// callLibrary calls a function of another library, as the one that is modelled does.
func (e *Entry) callLibrary(pkg, name string, args ...interp.Value) interp.Value {
	return e.M.Apply(e.libraryFunction(pkg, name), e.Pos, args...)
}

// keep hands own code and data to a framework, which runs the code beside the election and stops it itself.
func (e *Entry) keep(values ...interp.Value) {
	how := models.EscapeTo(e.Symbol, e.Call)
	how.Thread.Managed, how.Thread.OnSignal = true, false
	e.M.Escape(interp.Tuple(values...), how)
}

// boxedArgs returns the arguments from first on as interface values, so that their methods go with them.
func (e *Entry) boxedArgs(first int) (values []interp.Value) {
	for i := first; i < len(e.Args); i++ {
		values = append(values, e.M.Boxed(e.Arg(i), e.ArgType(i)))
	}
	return values
}

func callback() *trace.Thread { return &trace.Thread{Kind: trace.Goroutine, Leading: true} }
