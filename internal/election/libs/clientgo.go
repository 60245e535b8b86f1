package libs

import (
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// clientGo describes k8s.io/client-go/tools/leaderelection, which has no defaults and no on/off switch.
func clientGo() Descriptor {
	return Descriptor{
		Library: func(build Build) election.Library {
			return election.Library{API: "client-go", Module: "client-go", Version: string(build.Versions.ClientGo), ReleaseSwitch: "ReleaseOnCancel"}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{knowledge.RunOrDie: runOrDie, knowledge.NewElector: newElector},
	}
}

func runOrDie(e *Entry) interp.Value {
	config := e.Arg(min(e.Options, len(e.Args)-1)) // before Kubernetes 1.12 it is the only argument
	e.campaign(e.electorSite(config), config, e.Call.Call, len(e.Args) > 1)
	return e.Nothing()
}

func newElector(e *Entry) interp.Value {
	config := e.Arg(e.Options)
	site := e.electorSite(config)
	site.Handle = &interp.Object{Type: interp.Symbol{Pkg: knowledge.LeaderElection, Name: "LeaderElector"}, Pos: e.Pos}
	site.Handle.Method = func(call *interp.Call) interp.Value {
		if call.Callee.Short() != "Run" {
			site.Polled, site.Checked = true, site.Checked || call.Callee.Short() == "Check"
			return nil
		}
		e.campaign(site, config, call, len(call.Args) > 0 || call.Expr == nil)
		return &interp.Unknown{Pos: call.Pos}
	}
	return interp.Tuple(site.Handle, e.Nothing())
}

func (e *Entry) electorSite(config interp.Value) *Site {
	m := e.M
	site := e.newSite(e.Call.Call)
	site.Guarded, site.Literal = true, literalOf(config)
	site.Settings[election.Release] = m.Field(config, "ReleaseOnCancel")
	for _, key := range election.Timings() {
		site.Settings[key] = m.Field(config, timingField(key))
	}
	e.readLock(site, m.Field(config, "Lock"))
	return site
}

func (e *Entry) campaign(site *Site, config interp.Value, call *interp.Call, takesContext bool) {
	m := e.M
	ctx := call.Arg(0)
	if !takesContext {
		ctx = e.Contexts.New(&trace.Event{Opaque: true}, interp.Zero{}, call.Pos)
	}
	stopped := m.Field(config, "Callbacks.OnStoppedLeading")
	campaign := e.lead(site, call, ctx, m.Field(config, "Callbacks.OnStartedLeading").Value)
	campaign.NoContext, campaign.OnStopped, campaign.Stopped = !takesContext, stopped.Pos, callback()
	m.Spawn(campaign.Stopped, stopped.Value, call.Pos)
	campaign.Supervised = !interp.NeverSet(m.Field(config, "WatchDog").Value)
	if !interp.NeverSet(m.Field(config, "Recovery").Value) {
		// The callback then runs at each interruption too, so it is not the place to exit.
		campaign.OnStopped = token.NoPos
	}
	// Another callback may be the one that stops the work.
	if onNew := m.Field(config, "Callbacks.OnNewLeader"); onNew.Pos.IsValid() {
		m.Spawn(callback(), onNew.Value, call.Pos)
	}
}
