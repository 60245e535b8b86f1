package election

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

func (r *Run) newCSISite(call *flow.Call, name int) *Site {
	site := r.newSite(CSI, call)
	site.guarded = true
	site.Settings[ID] = argument(call, name)
	site.defaultIfEmpty(Lock, "leases")
	for key, value := range defaultTimings(knowledge.CSITimings()) {
		site.Settings[key].Value = value
	}
	return site
}

// newCSIElector models csi-lib-utils' elector, which setters configure before Run.
func (r *Run) newCSIElector(call *flow.Call, name int) flow.Value {
	m := r.machine
	site := r.newCSISite(call, name)
	setters := map[string]*Setting{
		"WithNamespace": &site.Settings[Namespace], "WithReleaseOnCancel": &site.Settings[Release], "WithIdentity": &site.Identity,
		"WithLeaseDuration": &site.Settings[Lease], "WithRenewDeadline": &site.Settings[Renew], "WithRetryPeriod": &site.Settings[Retry],
		"WithContext": {Value: flow.NewContext(&flow.Event{}, call.Pos)},
	}
	// The setters may be called on some paths only, so the machine keeps their values.
	state := m.PointerTo(&flow.Zero{})
	for setter, initial := range setters {
		m.SetField(state, setter, initial.Value, token.NoPos)
		initial.Value = &flow.Unknown{Pos: call.Pos} // unless Run comes into view
	}
	return r.object(knowledge.CSIElection, "leaderElection", call.Pos, func(method *flow.Call) (flow.Value, bool) {
		switch name := method.Callee.Short(); {
		case setters[name] != nil:
			m.SetField(state, name, method.Arg(0), method.ArgPos(0))
			setters[name].Pos = method.ArgPos(0)
		case name == "Run":
			for setter, target := range setters {
				target.Value = m.Field(state, setter).Value
			}
			site.Identity.Value = m.OrIfZero(site.Identity.Value, &flow.Unknown{Pos: call.Pos})
			site.lead(method, flow.EventOf(setters["WithContext"].Value), call.Arg(2)).exits = true
		}
		return &flow.Unknown{Pos: method.Pos}, true
	})
}

// runCSIElector models RunWithLeaderElection, which takes the settings from the sidecar's common flags.
func (r *Run) runCSIElector(call *flow.Call, config int) {
	const work, name, release = 3, 4, 6
	m := r.machine
	site := r.newCSISite(call, name)
	site.guarded = false
	field := func(name string) Setting {
		return Setting{Value: m.Field(call.Arg(config), name).Value, Pos: call.ArgPos(config)}
	}
	site.Settings[Enabled], site.Settings[Namespace] = field("LeaderElection"), field("LeaderElectionNamespace")
	for _, key := range Timings() {
		site.Settings[key] = field("LeaderElection" + timingField(key))
	}
	site.Settings[Release] = argument(call, release)
	site.lead(call, flow.EventOf(call.Arg(0)), call.Arg(work)).exits = true
}

// LockName returns the name of the object that holds the lock with this ID.
func (s *Site) LockName(id string) string {
	if s.API != CSI || id == "" {
		return id
	}
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, id)
	if strings.HasSuffix(name, "-") {
		return name + "X"
	}
	return name
}
