package libs

import (
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// This file has what kube-scheduler and cloud-provider share: a cobra command
// with component-base's flags, which elects when it runs and exits when it has stopped leading.

func componentLibrary(api election.API, module string) func(Build) election.Library {
	return func(build Build) election.Library {
		return election.Library{API: api, Module: module, Version: string(build.Versions.Called), EndsProcess: true, Imposes: imposing(election.Release)}
	}
}

// componentFields names the field of component-base's LeaderElectionConfiguration for each setting.
func componentFields() [election.NumKeys]string {
	return [election.NumKeys]string{
		election.Enabled: "LeaderElect", election.ID: "ResourceName", election.Namespace: "ResourceNamespace", election.Lock: "ResourceLock",
		election.Lease: "LeaseDuration.Duration", election.Renew: "RenewDeadline.Duration", election.Retry: "RetryPeriod.Duration",
	}
}

// componentDefaults returns the LeaderElectionConfiguration that a component starts from.
func (e *Entry) componentDefaults(name string) interp.Value {
	m := e.M
	config := m.PointerTo(interp.Zero{})
	set := func(key election.Key, v interp.Value) {
		m.Store(m.FieldAddress(config, componentFields()[key]), v, token.NoPos)
	}
	set(election.Enabled, libraryDefault(symbolic.Bool(true)))
	set(election.ID, libraryDefault(symbolic.Text(name)))
	set(election.Namespace, libraryDefault(symbolic.Text(knowledge.SystemNamespace)))
	set(election.Lock, libraryDefault(symbolic.Text("leases")))
	for _, key := range election.Timings() {
		set(key, defaultTiming(knowledge.ManagerTimings(), key))
	}
	return m.Peek(config)
}

// newComponentCommand returns a command with flags for the LeaderElectionConfiguration
// that config points to. Each run of it is a site at call, whose settings read fills in.
func (e *Entry) newComponentCommand(call *interp.Call, use, config interp.Value, read func(*Site)) cmdline.FrameworkCommand {
	stack := e.M.Stack()
	command := e.Line.NewFrameworkCommand(use, call.Pos, func() {
		site := e.newSite(call)
		site.Stack = stack
		read(site)
		e.M.Record(trace.Unread, call.Pos, call.Callee.Short())
	})
	bind := knowledge.ComponentFlags()
	e.M.Apply(e.libraryFunction(bind.Pkg, bind.Name), call.Pos, config, command.Flags())
	return command
}

// readComponentConfig takes a site's settings from a LeaderElectionConfiguration.
func (e *Entry) readComponentConfig(site *Site, config interp.Value) {
	for key, field := range componentFields() {
		if field != "" {
			site.Settings[key] = e.M.Field(config, field)
		}
	}
}

// runComponent models a component's Run, for a program that has a command of its
// own. What reaches its configuration has been through code that is not modelled.
func runComponent(e *Entry) interp.Value {
	e.forgetSettings(e.newSite(e.Call.Call))
	e.M.RecordCall(trace.Unread, e.Symbol.Short(), e.Call.Call)
	e.keep(e.boxedArgs(0)...)
	return e.Nothing()
}
