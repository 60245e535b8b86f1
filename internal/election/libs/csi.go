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
	return Descriptor{
		Library: func(knowledge.Versions) election.Library {
			return election.Library{
				API: "csi", Module: "csi-lib-utils", ReleaseSwitch: "WithReleaseOnCancel",
				DefaultsLock: true, DefaultsNamespace: true, CleansID: true,
			}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{knowledge.NewCSIElector: newCSIElector, knowledge.RunCSIElector: runCSIElector},
	}
}

func (e *Entry) csiSite(name int) *Site {
	site := e.newSite(e.Call.Call)
	site.Settings[election.ID] = argument(e.Call.Call, name)
	e.defaultIfEmpty(site, election.Lock, "leases")
	return site
}

// newCSIElector models the elector that setters configure before Run.
func newCSIElector(e *Entry) interp.Value {
	m := e.M
	site := e.csiSite(e.Options)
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
		case name == "Run":
			for setter, field := range setters {
				field.Value = m.Peek(held[setter])
			}
			site.Identity.Value = m.OrIfZero(site.Identity.Value, e.Nothing())
			e.lead(site, call, ctx.Value, e.Arg(2)).Exits = true
		}
		return &interp.Unknown{Pos: call.Pos}
	}
	return site.Handle
}

// runCSIElector models RunWithLeaderElection, which takes the settings from the sidecar's common flags.
func runCSIElector(e *Entry) interp.Value {
	const work, name, release = 3, 4, 6
	site := e.csiSite(name)
	field := func(name string) interp.Field {
		return interp.Field{Value: e.M.Field(e.Arg(e.Options), name).Value, Pos: e.ArgPos(e.Options)}
	}
	site.Settings[election.Enabled], site.Settings[election.Namespace] = field("LeaderElection"), field("LeaderElectionNamespace")
	for _, key := range election.Timings() {
		site.Settings[key] = field("LeaderElection" + timingField(key))
	}
	site.Settings[election.Release] = argument(e.Call.Call, release)
	e.lead(site, e.Call.Call, e.Arg(0), e.Arg(work)).Exits = true
	return e.Nothing()
}
