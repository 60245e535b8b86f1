package libs

import (
	"go/token"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// The embedded field through which the options hold the configuration, and the path to the election in a completed one.
const (
	genericConfig = "GenericControllerManagerConfiguration"
	cloudElection = "ComponentConfig.Generic.LeaderElection"
)

// cloudProvider describes the cloud controller manager of k8s.io/cloud-provider. It never releases.
func cloudProvider() Descriptor {
	return Descriptor{
		Library: componentLibrary("cloud-provider", "cloud-provider"),
		Calls: map[knowledge.EntryKind]func(*Entry) interp.Value{
			knowledge.NewCloudCommand: newCloudCommand, knowledge.NewCloudBuilder: newCloudBuilder, knowledge.RunCloudManager: runComponent,
			knowledge.NewCloudOptions: func(e *Entry) interp.Value { return interp.Tuple(e.cloudOptions(), e.Nothing()) },
		},
	}
}

// pointerWith returns a pointer to a library's struct of which just one field is known.
func (e *Entry) pointerWith(field string, v interp.Value) *interp.Pointer {
	pointer := e.M.PointerTo(&interp.Unknown{Pos: e.Pos, From: interp.Symbol(e.Symbol), Unshared: true})
	e.M.Store(e.M.FieldAddress(pointer, field), v, token.NoPos)
	return pointer
}

func (e *Entry) cloudOptions() interp.Value {
	return e.pointerWith("Generic", e.pointerWith(genericConfig, e.pointerWith("LeaderElection", e.componentDefaults(knowledge.CloudManagerName))))
}

// cloudParts are what a cloud controller manager's command is made from.
type cloudParts struct{ use, options, initializer, flags, controllers interp.Value }

func newCloudCommand(e *Entry) interp.Value {
	const oldestArity = 3 // its second argument was a configuration that had been made before the flags were parsed
	if len(e.Args) <= oldestArity {
		return runComponent(e)
	}
	return e.cloudCommand(e.Call.Call, cloudParts{
		use: interp.String(knowledge.CloudManagerName, e.Pos), options: e.Arg(0), initializer: e.Arg(1), controllers: e.Arg(2), flags: e.Arg(len(e.Args) - 2),
	})
}

func (e *Entry) cloudCommand(call *interp.Call, parts cloudParts) interp.Value {
	m := e.M
	config := func() interp.Value {
		generic := m.Field(m.Field(parts.options, "Generic").Value, genericConfig).Value
		return m.FieldAddress(generic, "LeaderElection")
	}
	command := e.newComponentCommand(call, parts.use, config(), func(site *Site) {
		// The initializer gets a copy of the configuration, and may change that before the election starts.
		completed := e.pointerWith(cloudElection, m.Load(config(), call.Pos))
		if !interp.NeverSet(parts.initializer) {
			m.Apply(parts.initializer, call.Pos, e.pointerWith("completedConfig", e.pointerWith("Config", completed)))
		}
		e.readComponentConfig(site, m.FieldAddress(completed, cloudElection))
		site.Settings[election.Release].Value = libraryDefault(symbolic.Bool(false))
		e.keep(parts.controllers)
	})
	command.AddNamedSets(parts.flags)
	return command.Pointer()
}

// newCloudBuilder models CommandBuilder, whose setters come before BuildCommand.
func newCloudBuilder(e *Entry) interp.Value {
	m := e.M
	// The setters may be called on some paths only, so their values are kept in the machine's memory.
	held := m.PointerTo(interp.Zero{})
	builder := &interp.Object{Type: interp.Symbol{Pkg: e.Package, Name: "CommandBuilder"}, Pos: e.Pos}
	given := func(setter string) interp.Value {
		if builder.Escaped {
			return e.Nothing()
		}
		return m.Field(held, setter).Value
	}
	builder.Method = func(call *interp.Call) interp.Value {
		switch name := call.Callee.Short(); name {
		case "SetOptions", "SetCloudInitializer", "AddFlags", "SetCmdName":
			m.Store(m.FieldAddress(held, name), call.Arg(0), call.Pos)
		case "BuildCommand":
			options := given("SetOptions")
			return e.cloudCommand(call, cloudParts{
				use:     m.OrIfZero(given("SetCmdName"), interp.String(knowledge.CloudManagerName, call.Pos)),
				options: m.Choose(m.IsNil(options), e.cloudOptions(), options), initializer: given("SetCloudInitializer"),
				flags: given("AddFlags"), controllers: interp.Zero{},
			})
		default:
			e.keep(call.Args...)
		}
		return &interp.Unknown{Pos: call.Pos}
	}
	return builder
}
