package libs

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// The labels of the values that Knative keeps in a context.
const (
	knativeDisabled = "Knative's election is off"
	knativeConfig   = "Knative's election config"
)

// knative describes Knative's sharedmain. Each reconciler has leases of its own,
// which are always released, and campaigns again when it loses one.
func knative() Descriptor {
	return Descriptor{
		Library: func(Build) election.Library {
			return election.Library{
				API: "knative", Module: knowledge.Knative, DefaultsLock: true, Naming: election.PerReconciler, SignalContext: "signals.NewContext",
				Imposes: imposing(append(election.Timings(), election.Enabled, election.Release, election.ID, election.Namespace, election.Lock)...),
			}
		},
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{
			knowledge.KnativeStart: func(e *Entry) interp.Value {
				return e.knativeMainWithFlag(e.Contexts.New(&trace.Event{Signal: true}, interp.Zero{}, e.Pos))
			},
			knowledge.KnativeStartWithContext: func(e *Entry) interp.Value { return e.knativeMainWithFlag(e.Arg(0)) },
			knowledge.KnativeStartNamed:       knativeMainNamed,
			knowledge.KnativeStartWithConfig:  func(e *Entry) interp.Value { return e.knativeMain(e.Arg(0), interp.Bool(false)) },
			knowledge.KnativeParse:            knativeParse,
			knowledge.KnativeDisable: func(e *Entry) interp.Value {
				return e.Contexts.WithLabel(e.Arg(0), knativeDisabled, &interp.Const{Scalar: symbolic.Bool(true), Pos: e.Pos}, e.Pos)
			},
			knowledge.KnativeConfigure: func(e *Entry) interp.Value {
				return e.Contexts.WithLabel(e.Arg(0), knativeConfig, e.Arg(1), e.Pos)
			},
		},
	}
}

// defineFlag defines a flag of package flag with a zero default, and returns its address.
func (e *Entry) defineFlag(typ, name string) interp.Value {
	return e.callLibrary(knowledge.Flag, typ, interp.String(name, e.Pos), &interp.Const{Pos: e.Pos}, interp.String("", e.Pos))
}

// knativeParse models ParseAndGetRESTConfigOrDie.
func knativeParse(e *Entry) interp.Value {
	for _, name := range knowledge.KnativeClientFlags() {
		e.defineFlag("String", name)
	}
	e.callLibrary(knowledge.KnativeLogger, "InitFlags", e.M.Peek(e.M.LibraryVariable(interp.Symbol{Pkg: knowledge.Flag, Name: "CommandLine"})))
	e.callLibrary(knowledge.Flag, "Parse")
	return &interp.Unknown{Pos: e.Pos, From: interp.Symbol(e.Symbol), NonNil: true}
}

func knativeMainNamed(e *Entry) interp.Value {
	e.defineFlag("String", "disable-controllers")
	knativeParse(e)
	return e.knativeMain(e.Arg(0), interp.Bool(false))
}

func (e *Entry) knativeMainWithFlag(ctx interp.Value) interp.Value {
	disabled := e.defineFlag("Bool", knowledge.KnativeSwitch)
	knativeParse(e)
	return e.knativeMain(ctx, e.M.Load(disabled, e.Pos))
}

// knativeMain models MainWithConfig, in which all the entry points end.
func (e *Entry) knativeMain(ctx, disabled interp.Value) interp.Value {
	m := e.M
	site := e.newSite(e.Call.Call)
	if day := e.Versions.Called.Day(); day != "" && day < knowledge.KnativeElectsSince {
		e.forgetSettings(site)
		e.keep(e.boxedArgs(e.Options + 1)...)
		return e.Nothing()
	}
	on := m.And(m.Not(disabled), m.Not(e.Contexts.Labeled(ctx, knativeDisabled, e.Pos)))
	site.Settings[election.Enabled].Value = m.Each(on, func(on interp.Value) interp.Value {
		if value, known := interp.Constant(on); known && value.True() {
			return libraryDefault(value)
		}
		return on
	})
	site.Settings[election.Release].Value = libraryDefault(symbolic.Bool(true))
	site.Settings[election.ID] = argument(e.Call.Call, e.Options)
	site.Settings[election.Namespace].Value = e.variable(knowledge.KnativeNamespaceVariable)
	site.Settings[election.Lock].Value = e.whereSet(e.variable(knowledge.KnativeOrdinalVariable), libraryDefault(symbolic.Text("leases")))
	// Without a Config in the context, the timings are those of a ConfigMap.
	fromCluster := &interp.Unknown{Kind: symbolic.FromConfig, Pos: e.Pos}
	e.readTimings(site, e.Contexts.Labeled(ctx, knativeConfig, e.Pos), func(election.Key) interp.Value { return fromCluster })

	e.keep(e.boxedArgs(e.Options + 1)...)
	e.lead(site, e.Call.Call, ctx, interp.Zero{}).Supervised = true
	return e.Nothing()
}
