package cmdline

import (
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// urfave models the three major versions of github.com/urfave/cli.
//
// A flag is defined by its literal, since a library package may hand that to a caller that is not
// in view. Run then reads the tree of commands, and each command sets its own flags up as it is entered.
type urfave struct {
	*Line
	flags     []*urfaveFlag
	byLiteral map[*interp.Literal]*urfaveFlag
	// keys holds the name of the variable behind each source of version 3.
	keys map[*interp.Object]interp.Value
	// wrapped holds the flag within each of altsrc's.
	wrapped map[*interp.Object]interp.Value
	// A command is known by the objects that its hooks are given and, in version 3, by its address.
	byObject  map[*interp.Object]*urfaveCommand
	byAddress map[interp.Address]*urfaveCommand
}

func newUrfave(l *Line) *urfave {
	return &urfave{
		Line: l, byLiteral: map[*interp.Literal]*urfaveFlag{}, keys: map[*interp.Object]interp.Value{}, wrapped: map[*interp.Object]interp.Value{},
		byObject: map[*interp.Object]*urfaveCommand{}, byAddress: map[interp.Address]*urfaveCommand{},
	}
}

// An urfaveRelease is the version of the library that a flag or a command is of.
type urfaveRelease struct {
	// path is the import path, and module the one of knowledge.Urfave1 to Urfave3 that it stands for.
	path, module string
	knowledge.Version
}

func (u *urfave) release(path string) urfaveRelease {
	return urfaveRelease{path, knowledge.UrfaveModule(path), knowledge.Version(u.versions[path])}
}

func (r urfaveRelease) isV1() bool { return r.module == knowledge.Urfave1 }
func (r urfaveRelease) isV2() bool { return r.module == knowledge.Urfave2 }
func (r urfaveRelease) isV3() bool { return r.module == knowledge.Urfave3 }

// since returns the condition that some behaviour, which is known to hold from a release on, holds.
func (r urfaveRelease) since(release string) interp.Value {
	if r.AtLeast(release) {
		return interp.Bool(true)
	}
	return &interp.Unknown{}
}

// Call implements models.Model.
func (u *urfave) Call(call *models.Call) interp.Value {
	release, method := u.release(call.Callee.Pkg), call.Symbol.Short()
	switch receiver := call.Symbol.Receiver(); {
	case call.Symbol.Pkg == knowledge.UrfaveAltsrc:
		return u.altsrc(call)
	case call.Recv == nil:
		return u.function(call)
	case receiver == "ValueSourceChain" && method == "Append":
		u.appendSources(call)
	case receiver == "App" && method == "RunAndExitOnError":
		err := u.runApp(call, release, nil, u.processArgs())
		u.m.If(u.m.IsNil(err), call.Pos, nil, func() interp.Value {
			u.m.Exit(call.Pos, method)
			return nil
		})
	case receiver == "App" && method == "Run":
		return u.runApp(call, release, nil, call.Arg(0))
	case receiver == "App" && method == "RunContext", release.isV3() && method == "Run":
		return u.runApp(call, release, call.Arg(0), call.Arg(1))
	case receiver == "Context", receiver == "Command" && release.isV3():
		return u.contextMethod(call, release)
	case strings.HasSuffix(receiver, "Flag") && method == "Get" && release.isV2():
		return u.get(u.commandOf(call.Arg(0)).lineage(), u.m.Field(call.Recv, "Name").Value, strings.TrimSuffix(receiver, "Flag"), call.Pos)
	case method == "Set" && strings.HasSuffix(receiver, "Flag"):
		u.feed(u.Flags, call.Pos)
	case runsOrHandsOut(method):
		return nil
	}
	return call.Nothing()
}

// runsOrHandsOut reports whether a method runs commands, or gives the program a way to change them, that is not modelled.
func runsOrHandsOut(method string) bool {
	return strings.HasPrefix(method, "Run") || strings.HasPrefix(method, "Apply") || method == "Command" || method == "Walk"
}

func (u *urfave) function(call *models.Call) interp.Value {
	m := u.m
	switch call.Symbol.Name {
	case "NewApp":
		app := m.PointerTo(interp.Zero{})
		for _, name := range []string{"Name", "HelpName", "Usage", "Version", "Compiled", "Reader", "Writer", "ErrWriter"} {
			m.Store(m.FieldAddress(app, name), call.Nothing(), call.Pos)
		}
		return app
	case "EnvVar":
		return u.newSource(call.Arg(0), call)
	case "File":
		return u.newSource(nil, call)
	case "EnvVars", "Files", "NewValueSourceChain":
		return u.newChain(call)
	}
	return nil
}

// newSource returns a source of version 3. key is the name of its variable, or nil for a file.
func (u *urfave) newSource(key interp.Value, call *models.Call) interp.Value {
	source := &interp.Object{Type: interp.Symbol{Pkg: call.Callee.Pkg, Name: "ValueSource"}, Pos: call.Pos}
	if key != nil {
		u.keys[source] = key
	}
	return source
}

func (u *urfave) newChain(call *models.Call) interp.Value {
	if call.Spread {
		return nil
	}
	sources := make([]interp.Value, len(call.Args))
	for i, arg := range call.Args {
		switch call.Symbol.Name {
		case "EnvVars":
			sources[i] = u.newSource(arg, call)
		case "Files":
			sources[i] = u.newSource(nil, call)
		default:
			sources[i] = u.m.Boxed(arg, call.ArgType(i))
		}
	}
	chain := u.m.PointerTo(interp.Zero{})
	u.m.Store(u.m.FieldAddress(chain, "Chain"), u.m.NewSlice(sources...), call.Pos)
	return u.m.Peek(chain)
}

func (u *urfave) appendSources(call *models.Call) {
	m := u.m
	own, ownExact, _ := m.Elements(m.Field(call.Recv, "Chain").Value)
	more, moreExact, _ := m.Elements(m.Field(call.Arg(0), "Chain").Value)
	all := m.NewSlice(append(own, more...)...)
	if !ownExact || !moreExact {
		m.Escape(all, &interp.Escape{Via: call.Callee, Pos: call.Pos})
		all = call.Nothing()
	}
	m.Store(m.FieldAddress(call.Recv, "Chain"), all, call.Pos)
}

// altsrc models the package that fills flags from a file, unless an argument or a variable has set them.
// A flag that it wraps is taken to be filled, so that the calls that do so have nothing left to change.
func (u *urfave) altsrc(call *models.Call) interp.Value {
	m, name := u.m, call.Symbol.Name
	switch {
	case strings.HasPrefix(name, "New") && strings.HasSuffix(name, "Flag"):
		wrapper := &interp.Object{Type: interp.Symbol{Pkg: call.Callee.Pkg, Name: name[len("New"):]}, Pos: call.Pos}
		m.SetFields(wrapper, interp.Field{Name: wrapper.Type.Name, Value: call.Arg(0)})
		u.wrapped[wrapper] = call.Arg(0)
		if flag := u.flagOf(call.Arg(0)); flag != nil && !flag.isAttached {
			flag.spec.isFilled = true
			u.bindEarly(flag)
		}
		return wrapper
	case name == "InitInputSource", name == "InitInputSourceWithContext":
		before := interp.Native(func(hook *interp.Call) interp.Value {
			if name == "InitInputSource" {
				m.Apply(call.Arg(1), hook.Pos)
			} else {
				m.Apply(call.Arg(1), hook.Pos, hook.Arg(0))
			}
			return &interp.Unknown{Kind: symbolic.FromConfig, Pos: hook.Pos}
		})
		before.Holds = []interp.Value{call.Arg(1)}
		return before
	case name == "ApplyInputSourceValues":
		return call.Nothing()
	}
	return nil
}

// sortsForHelp reports whether a call only puts flags or commands in the order of their names, which matters to the help text alone.
func sortsForHelp(call *models.Call) bool {
	if call.Symbol != (knowledge.Symbol{Pkg: "sort", Name: "Sort"}) {
		return false
	}
	typ := interp.TypeSymbol(call.ArgType(0))
	return knowledge.Canonical(typ.Pkg) == knowledge.Urfave && strings.HasSuffix(typ.Name, "sByName")
}
