package cmdline

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/trace"
)

// kingpin models github.com/alecthomas/kingpin. This file has its applications and commands.
type kingpin struct {
	*Line
	commands map[*interp.Object]*kingpinCommand
	clauses  map[*interp.Object]*clause
}

// A kingpinCommand is a subcommand, or the top of an application.
type kingpinCommand struct {
	*Command
	app         *application
	parent      *kingpinCommand
	subcommands []*kingpinCommand
	set         *flagSet
	path        *trace.Guard

	// options are its own flags, and operands its arguments.
	options, operands []*clause
	aliases           []string
	isDefault         bool
	// preActions and actions each point to a function, or to nil on a path that has not added it.
	preActions, actions []*interp.Pointer
}

// An application holds what is set for all its commands.
type application struct {
	top *kingpinCommand
	// defaultEnvars points to whether each flag has a variable that is named after the application.
	defaultEnvars *interp.Pointer
	// version is the object of its --version.
	version *interp.Object
	// builtIn holds its own flags, which end the program.
	builtIn []string
	// callbacks are the validators, and the actions of flags and arguments.
	callbacks []interp.Value
	// configured holds the path of each call that has changed how it reads arguments.
	configured []*trace.Guard

	stopsAtOperand, isParsed bool
	// isFed is set if the program parses flags of its own making.
	isFed bool
	// isOld is set for the import paths of v2.2, whose durations have no days.
	isOld bool
	// isVague is set if it is not known how it reads arguments.
	isVague bool
	// isHandedOn is set once own code that was not read may have changed its defaults.
	isHandedOn bool
}

func newKingpin(l *Line) *kingpin {
	return &kingpin{Line: l, commands: map[*interp.Object]*kingpinCommand{}, clauses: map[*interp.Object]*clause{}}
}

func kingpinObject(typ string, pos token.Pos) *interp.Object {
	return &interp.Object{Type: interp.Symbol{Pkg: knowledge.Kingpin, Name: typ}, Pos: pos}
}

func (k *kingpin) newApplication(importPath string, name interp.Value, pos token.Pos) *interp.Object {
	app := &application{isOld: importPath != knowledge.Kingpin, defaultEnvars: interp.Global(interp.Bool(false)), builtIn: []string{
		"--help", "--help-long", "--help-man", "--completion-bash", "--completion-script-bash", "--completion-script-zsh",
	}}
	app.top, app.version = k.addCommand(app, nil, "", pos), k.builtInClause(app, pos)
	k.m.SetFields(app.top.set.object, interp.Field{Name: "Name", Value: name},
		interp.Field{Name: "HelpFlag", Value: k.builtInClause(app, pos)}, interp.Field{Name: "VersionFlag", Value: app.version})
	return app.top.set.object
}

func (k *kingpin) addCommand(app *application, parent *kingpinCommand, name string, pos token.Pos) *kingpinCommand {
	c := &kingpinCommand{Command: k.newCommand(name, pos), app: app, parent: parent, path: k.m.Path()}
	c.set = &flagSet{object: kingpinObject("Application", pos)}
	if parent != nil {
		c.set = &flagSet{object: kingpinObject("CmdClause", pos), command: c.Command}
		parent.adopt(c.Command)
		parent.subcommands = append(parent.subcommands, c)
	}
	c.flags = c.set.allFlags
	c.hooks = func() []hook { return k.actionsOf(c) }
	c.body = func() interp.Value { return k.enter(c, interp.Zero{}, pos) }
	k.commands[c.set.object] = c
	k.onEscape[c.set.object] = func(how *interp.Escape) {
		c.set.isOpen, c.set.escaped = true, c.set.escaped || k.mayDefineFlags(how)
		app.isHandedOn = app.isHandedOn || how.Own && !how.Caller
		for _, member := range c.family() {
			k.mayBeParsedBy(how, member.flags())
		}
	}
	return c
}

// variable returns the first value of one of the package's variables, or nil.
func (k *kingpin) variable(symbol interp.Symbol) interp.Value {
	switch symbol.Name {
	case "CommandLine":
		return k.newApplication(symbol.Pkg, &interp.Unknown{}, token.NoPos)
	case "HelpFlag":
		return k.m.Field(k.commandLine(symbol.Pkg), symbol.Name).Value
	}
	return nil
}

// commandLine returns the application that the package's functions work on.
func (k *kingpin) commandLine(importPath string) interp.Value {
	return k.m.Peek(k.m.LibraryVariable(interp.Symbol{Pkg: importPath, Name: "CommandLine"}))
}

// Call implements models.Model.
func (k *kingpin) Call(call *models.Call) interp.Value {
	receiver := call.Recv
	switch call.Symbol.Name {
	case "New":
		return k.newApplication(call.Callee.Pkg, call.Arg(0), call.Pos)
	case "MustParse":
		k.exitOnError(call.Arg(1), call.Pos, "MustParse")
		return call.Arg(0)
	case "Parse":
		c := k.commands[k.objectOf(k.commandLine(call.Callee.Pkg))]
		if c == nil {
			k.parse(k.Flags)
			return call.Nothing()
		}
		command, err := k.parseArguments(c.app, k.processArgs(), 0, call.Pos)
		k.exitOnError(err, call.Pos, "Parse")
		return command
	case "Flag", "Arg", "Command", "Version", "UsageTemplate", "Fatalf", "FatalUsage", "FatalUsageContext":
		receiver = k.commandLine(call.Callee.Pkg)
	}
	if receiver == nil {
		return nil
	}
	if strings.HasPrefix(call.Symbol.Short(), "Fatal") {
		k.m.Exit(call.Pos, "Fatalf")
		return call.Nothing()
	}
	return k.m.Split(k.m.Unbox(receiver), call.Pos, func(v interp.Value) interp.Value {
		object, _ := v.(*interp.Object)
		switch {
		case k.commands[object] != nil:
			return k.method(k.commands[object], call)
		case k.clauses[object] != nil:
			return k.link(k.clauses[object], object, call)
		}
		return k.methodOfUnknown(call)
	})
}

// methodOfUnknown models a call on an application, a command or a clause that is not in view.
func (k *kingpin) methodOfUnknown(call *models.Call) interp.Value {
	switch call.Symbol.Short() {
	case "Flag":
		return k.newFlag(nil, call)
	case "Parse":
		k.parse(k.Flags)
		k.parsedInView = append(k.parsedInView, k.loose...)
	case "Default", "Envar", "OverrideDefaultFromEnvar", "NoEnvar", "DefaultEnvars":
		for _, c := range k.commands {
			c.app.isHandedOn = true
		}
		k.Opaque = true
	case "Command", "Arg", "Short":
		k.Opaque = true
	}
	return models.Opaque{M: k.m, Tables: k.tables}.Call(call)
}

// method models a call on an application or a command.
func (k *kingpin) method(c *kingpinCommand, call *models.Call) interp.Value {
	m, app := k.m, c.app
	switch method := call.Symbol.Short(); method {
	case "Flag":
		return k.newFlag(c, call)
	case "Arg":
		return k.newArg(c, call)
	case "Command":
		name, known := interp.Text(call.Arg(0))
		k.Opaque = k.Opaque || !known || app.isParsed
		return k.addCommand(app, c, name, call.Pos).set.object
	case "GetFlag", "GetArg", "GetCommand":
		return k.lookUp(c, method, call)
	case "FullCommand":
		return fullCommand(c.Command, call.Pos)
	case "Parse":
		return interp.Tuple(k.parseArguments(app, call.Arg(0), 1, call.Pos))
	case "DefaultEnvars":
		m.Store(app.defaultEnvars, interp.Bool(true), call.Pos)
	case "Action":
		c.actions = append(c.actions, k.added(call.Arg(0), call.Pos))
	case "PreAction":
		c.preActions = append(c.preActions, k.added(call.Arg(0), call.Pos))
	case "Validate":
		app.callbacks = append(app.callbacks, call.Arg(0))
	case "Alias", "Default", "Version", "Interspersed", "Terminate":
		k.configure(c, method, call)
	case "Hidden", "Help", "HelpLong", "Author", "Writer", "ErrorWriter", "UsageWriter", "UsageTemplate", "UsageFuncs":
		m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	default:
		m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
		return call.Nothing()
	}
	return c.set.object
}

// configure models the calls that change how arguments are read.
func (k *kingpin) configure(c *kingpinCommand, method string, call *models.Call) {
	app := c.app
	app.configured = append(app.configured, k.m.Path())
	switch value, known := interp.Constant(call.Arg(0)); method {
	case "Alias":
		c.aliases, app.isVague = append(c.aliases, value.Text()), app.isVague || !known
	case "Default":
		c.isDefault = true
	case "Version":
		app.builtIn = append(app.builtIn, "--version")
	case "Interspersed":
		app.stopsAtOperand, app.isVague = !value.True(), app.isVague || !known
	case "Terminate":
		app.isVague = true
		k.m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	}
}

// added returns a variable that holds fn only on the paths that come this way.
func (k *kingpin) added(fn interp.Value, pos token.Pos) *interp.Pointer {
	p := interp.Global(interp.Zero{})
	k.m.Store(p, fn, pos)
	return p
}

func (k *kingpin) lookUp(c *kingpinCommand, method string, call *models.Call) interp.Value {
	name, _ := interp.Text(call.Arg(0))
	for _, sub := range c.subcommands {
		if method == "GetCommand" && name != "" && sub.Name == name && isInUse(sub.path) {
			return sub.set.object
		}
	}
	for _, option := range slices.Backward(c.options) {
		if method == "GetFlag" && name != "" && option.flag.Name == name && k.m.Path().Implies(option.flag.Path) {
			return option.object
		}
	}
	if method == "GetFlag" && slices.Contains(c.app.builtIn, "--"+name) {
		return k.builtInClause(c.app, call.Pos)
	}
	return call.Nothing()
}

// isInUse reports whether what was done on a path can be part of the program's run.
func isInUse(path *trace.Guard) bool { return !path.IsSuperseded() && !path.IsDead() }

// fullCommand returns the words that select a command as one string.
func fullCommand(c *Command, pos token.Pos) interp.Value {
	if slices.Contains(c.Words(), "") {
		return &interp.Unknown{Pos: pos}
	}
	return interp.String(strings.Join(c.Words(), " "), pos)
}
