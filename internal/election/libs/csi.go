package libs

import (
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// csi describes csi-lib-utils' elector, which exits when the election ends.
func csi() Descriptor {
	setters := func(lockType string) func(*Entry) interp.Value {
		return func(e *Entry) interp.Value { return newCSIElector(e, lockType) }
	}
	return Descriptor{
		Library: csiLibrary,
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{
			knowledge.NewCSIElector: setters("leases"), knowledge.NewCSIConfigMapElector: setters("configmaps"),
			knowledge.NewCSIEndpointsElector: setters("endpoints"), knowledge.RunCSIElector: runCSIElector,
		},
	}
}

func csiLibrary(build Build) election.Library {
	library := election.Library{
		API: "csi", Module: "csi-lib-utils", Version: string(build.Versions.Called), ReleaseSwitch: "WithReleaseOnCancel",
		DefaultsLock: true, DefaultsNamespace: true, Naming: election.DashesForAll, EndsProcess: true,
		SignalContext: "signal.NotifyContext, and pass it to WithContext",
	}
	if build.Versions.CalledBefore(knowledge.CSIHasRelease) {
		library.ReleaseSince = knowledge.CSIHasRelease
	}
	return library
}

func (e *Entry) csiSite(name int, lockType string) *Site {
	site := e.newSite(e.Call.Call)
	site.Settings[election.ID] = argument(e.Call.Call, name)
	e.defaultIfEmpty(site, election.Lock, lockType)
	return site
}

// orPodNamespace has the library's variable place the lock where the program does not.
func (e *Entry) orPodNamespace(site *Site) {
	namespace := &site.Settings[election.Namespace].Value
	*namespace = e.M.OrIfZero(*namespace, e.variable(knowledge.PodNamespaceVariable))
}

// newCSIElector models the elector that setters configure before Run.
func newCSIElector(e *Entry, lockType string) interp.Value {
	m := e.M
	site := e.csiSite(e.Options, lockType)
	site.Guarded = true
	for _, key := range election.Timings() {
		site.Settings[key].Value = defaultTiming(knowledge.CSITimings(), key)
	}
	ctx := interp.Field{Value: e.Contexts.New(&trace.Event{}, interp.Zero{}, e.Pos)}
	setters := map[string]*interp.Field{
		"WithNamespace": &site.Settings[election.Namespace], "WithReleaseOnCancel": &site.Settings[election.Release], "WithIdentity": &site.Identity,
		"WithLeaseDuration": &site.Settings[election.Lease], "WithRenewDeadline": &site.Settings[election.Renew], "WithRetryPeriod": &site.Settings[election.Retry],
		"WithContext": &ctx,
	}
	// The setters may be called on some paths only, so their values are kept in the machine's memory.
	held := map[string]*interp.Pointer{}
	for setter, field := range setters {
		held[setter], field.Value = m.PointerTo(field.Value), e.Nothing() // unless Run comes into view
	}
	site.Handle = &interp.Object{Type: interp.Symbol{Pkg: knowledge.CSIElection, Name: "leaderElection"}, Pos: e.Pos}
	site.Handle.Method = func(call *interp.Call) interp.Value {
		switch name := call.Callee.Short(); {
		case setters[name] != nil:
			m.Store(held[name], call.Arg(0), token.NoPos)
			setters[name].Pos = call.ArgPos(0)
			return site.Handle // in v0.6.0, the setters chain
		case name == "Run":
			for setter, field := range setters {
				field.Value = m.Peek(held[setter])
			}
			site.Identity.Value = m.OrIfZero(site.Identity.Value, e.Nothing())
			e.orPodNamespace(site)
			e.lead(site, call, ctx.Value, e.Arg(2))
		}
		return &interp.Unknown{Pos: call.Pos}
	}
	return site.Handle
}

// runCSIElector models RunWithLeaderElection, which takes the settings from the sidecar's common flags.
func runCSIElector(e *Entry) interp.Value {
	const work, name, release = 3, 4, 6
	site := e.csiSite(name, "leases")
	field := func(name string) interp.Field {
		return interp.Field{Value: e.M.Field(e.Arg(e.Options), name).Value, Pos: e.ArgPos(e.Options)}
	}
	site.Settings[election.Enabled], site.Settings[election.Namespace] = field("LeaderElection"), field("LeaderElectionNamespace")
	for _, key := range election.Timings() {
		site.Settings[key] = field("LeaderElection" + timingField(key))
	}
	site.Settings[election.Release] = argument(e.Call.Call, release)
	e.orPodNamespace(site)
	e.lead(site, e.Call.Call, e.Arg(0), e.Arg(work))
	return e.Nothing()
}
