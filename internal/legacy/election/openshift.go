package election

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// newOpenShiftSite makes a site of library-go's controllercmd, which always
// releases, and sees to signals and to exiting itself.
func (r *Run) newOpenShiftSite(call *flow.Call) *Site {
	site := r.newSite(ControllerCmd, call)
	site.Settings[Release].Value = libraryDefault(flow.Bool(true))
	site.defaultIfEmpty(Lock, "leases")
	return site
}

// readOpenShiftConfig takes the switch and the timings from a struct. Zero timings get the defaults.
func (s *Site) readOpenShiftConfig(config flow.Value, disable string) {
	m := s.Run.machine
	off := m.Field(config, disable)
	s.Settings[Enabled] = Setting{Value: libraryDefault(flow.Bool(true))}
	if off.Pos.IsValid() || !flow.NeverSet(off.Value) {
		s.Settings[Enabled] = Setting{Value: m.Not(off.Value), Pos: off.Pos}
	}
	for key, fallback := range defaultTimings(knowledge.OpenShiftTimings()) {
		s.Settings[key] = Setting{
			Value: m.OrIfZero(m.Field(config, timingField(key)+".Duration").Value, fallback),
			Pos:   m.Field(config, timingField(key)).Pos,
		}
	}
}

// newCommandConfig models ControllerCommandConfig. A configuration file can rename the lock.
func (r *Run) newCommandConfig(call *flow.Call, component int) flow.Value {
	m := r.machine
	site := r.newOpenShiftSite(call)
	fromFile := func(otherwise flow.Value) flow.Value {
		return m.OrIfZero(&flow.Unknown{Kind: flow.FromConfig, Pos: call.Pos}, otherwise)
	}
	site.Settings[ID] = Setting{Value: fromFile(m.Compute("+", call.Arg(component), flow.String("-lock", token.NoPos))), Pos: call.ArgPos(component)}
	site.Settings[Namespace].Value = fromFile(&flow.Zero{})

	var config flow.Value
	config = r.object(knowledge.ControllerCmd, "ControllerCommandConfig", call.Pos, func(method *flow.Call) (flow.Value, bool) {
		if strings.HasPrefix(method.Callee.Short(), "With") {
			return config, true
		}
		// The command reads the fields when it runs, and they are often set after it is made.
		r.late = append(r.late, func() { site.readOpenShiftConfig(config, "DisableLeaderElection") })
		m.OpaqueFlags = true
		return &flow.Unknown{Pos: method.Pos}, true
	})
	m.SetField(config, "DisableLeaderElection", &flow.Zero{}, token.NoPos)
	for _, key := range Timings() {
		m.SetField(config, timingField(key), flow.NewStruct(knowledge.Symbol{Pkg: knowledge.MetaV1, Name: "Duration"}), token.NoPos)
		site.Settings[key].Value = &flow.Unknown{Pos: call.Pos}
	}
	site.Settings[Enabled].Value = &flow.Unknown{Pos: call.Pos}
	return config
}

// newCommandBuilder models ControllerBuilder, which elects only if WithLeaderElection is called.
func (r *Run) newCommandBuilder(call *flow.Call) flow.Value {
	m := r.machine
	var builder flow.Value
	builder = r.object(knowledge.ControllerCmd, "ControllerBuilder", call.Pos, func(method *flow.Call) (flow.Value, bool) {
		name := method.Callee.Short()
		if name == "WithLeaderElection" {
			site, config := r.newOpenShiftSite(method), method.Arg(0)
			site.readOpenShiftConfig(config, "Disable")
			site.guarded = true
			site.Settings[Namespace] = Setting{Value: m.OrIfZero(m.Field(config, "Namespace").Value, method.Arg(1)), Pos: method.ArgPos(1)}
			site.Settings[ID] = Setting{Value: m.OrIfZero(m.Field(config, "Name").Value, method.Arg(2)), Pos: method.ArgPos(2)}
		}
		return builder, strings.HasPrefix(name, "With")
	})
	return builder
}
