package libs

import (
	"go/token"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// controllerCmd describes library-go's controllercmd, which releases, and sees to signals and to exiting itself.
func controllerCmd() Descriptor {
	return Descriptor{
		Library: func(Build) election.Library {
			return election.Library{API: "controllercmd", Module: "library-go", DefaultsLock: true, DefaultsNamespace: true, Imposes: imposing(election.Release, election.Lock)}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{
			knowledge.NewCommandConfig: newCommandConfig, knowledge.NewCommandBuilder: newCommandBuilder, knowledge.OpenShiftDefaulting: openShiftDefaulting,
		},
	}
}

func (e *Entry) openShiftSite(call *interp.Call) *Site {
	site := e.newSite(call)
	site.Settings[election.Release].Value, site.Settings[election.Lock].Value = e.releases(), e.lockType()
	return site
}

// openShiftDefaulting models LeaderElectionDefaulting, which fills the zero fields of a copy.
func openShiftDefaulting(e *Entry) interp.Value {
	m := e.M
	config := m.PointerTo(m.Content(e.Arg(0)))
	fill := func(field string, fallback interp.Value) {
		address := m.FieldAddress(config, field)
		current := m.Load(address, token.NoPos)
		if filled := m.OrIfZero(current, fallback); filled != current {
			m.Store(address, filled, e.Pos)
		}
	}
	fill("Namespace", m.OrIfZero(e.Arg(1), e.Nothing())) // failing both, it reads the pod's own
	fill("Name", e.Arg(2))
	for _, key := range election.Timings() {
		fill(timingField(key)+".Duration", writtenAt(e.timing(key), e.Pos))
	}
	return m.Load(config, token.NoPos)
}

// readOpenShiftConfig takes the switch and the timings from a struct. Zero timings get the defaults.
func (e *Entry) readOpenShiftConfig(site *Site, config interp.Value, disable string) {
	m := e.M
	site.Settings[election.Enabled] = interp.Field{Value: libraryDefault(symbolic.Bool(true))}
	if off := m.Field(config, disable); off.Pos.IsValid() || !interp.NeverSet(off.Value) {
		site.Settings[election.Enabled] = interp.Field{Value: m.Not(off.Value), Pos: off.Pos}
	}
	for _, key := range election.Timings() {
		site.Settings[key] = interp.Field{
			Value: m.OrIfZero(m.Field(config, timingField(key)+".Duration").Value, e.timing(key)),
			Pos:   m.Field(config, timingField(key)).Pos,
		}
	}
}

// newCommandConfig models ControllerCommandConfig. A configuration file can rename the lock.
func newCommandConfig(e *Entry) interp.Value {
	m := e.M
	site := e.openShiftSite(e.Call.Call)
	unlessInFile := func(otherwise interp.Value) interp.Value {
		return m.OrIfZero(&interp.Unknown{Kind: symbolic.FromConfig, Pos: e.Pos}, otherwise)
	}
	name := m.Compute(symbolic.Operator{Name: "+", Type: symbolic.StringType}, e.ArgPos(e.Options), e.Arg(e.Options), interp.String("-lock", token.NoPos))
	site.Settings[election.ID] = interp.Field{Value: unlessInFile(name), Pos: e.ArgPos(e.Options)}
	site.Settings[election.Namespace].Value = unlessInFile(interp.Zero{})

	config := &interp.Object{Type: interp.Symbol{Pkg: knowledge.ControllerCmd, Name: "ControllerCommandConfig"}, Pos: e.Pos}
	fields := []interp.Field{{Name: "DisableLeaderElection", Value: interp.Zero{}}}
	site.Settings[election.Enabled].Value = e.Nothing()
	for _, key := range election.Timings() {
		fields, site.Settings[key].Value = append(fields, interp.Field{Name: timingField(key), Value: interp.Zero{}}), e.Nothing()
	}
	m.SetFields(config, fields...)
	config.Method = func(call *interp.Call) interp.Value {
		if strings.HasPrefix(call.Callee.Short(), "With") {
			return config
		}
		// The command reads the fields when it runs, and they are often set after it is made.
		e.late = append(e.late, func() { e.readOpenShiftConfig(site, config, "DisableLeaderElection") })
		e.Line.Opaque = true
		if !strings.HasPrefix(call.Callee.Short(), "NewCommand") {
			return &interp.Unknown{Pos: call.Pos}
		}
		command := e.Line.NewUnnamedCommand(call.Pos, func() { m.Record(trace.Unread, call.Pos, call.Callee.Short()) })
		site.Command = command.Command()
		return command.Pointer()
	}
	return config
}

// newCommandBuilder models ControllerBuilder, which elects only if WithLeaderElection is called.
func newCommandBuilder(e *Entry) interp.Value {
	m := e.M
	builder := &interp.Object{Type: interp.Symbol{Pkg: knowledge.ControllerCmd, Name: "ControllerBuilder"}, Pos: e.Pos}
	builder.Method = func(call *interp.Call) interp.Value {
		name := call.Callee.Short()
		if name == "WithLeaderElection" {
			site, config := e.openShiftSite(call), call.Arg(0)
			e.readOpenShiftConfig(site, config, "Disable")
			site.Guarded = true
			site.Settings[election.Namespace] = interp.Field{Value: m.OrIfZero(m.Field(config, "Namespace").Value, call.Arg(1)), Pos: call.ArgPos(1)}
			site.Settings[election.ID] = interp.Field{Value: m.OrIfZero(m.Field(config, "Name").Value, call.Arg(2)), Pos: call.ArgPos(2)}
		}
		if strings.HasPrefix(name, "With") {
			return builder
		}
		return nil
	}
	return builder
}
