package cmdline

import (
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// goFlags models github.com/jessevdk/go-flags, which takes its flags and commands from the tags of structs.
// A program can rename a group up to the moment when it parses, so the flags are defined only then.
type goFlags struct {
	*Line
	// parsers holds the parser that each Parser, Command, Group and IniParser of the library belongs to.
	parsers  map[*interp.Object]*goParser
	commands map[*interp.Object]*goCommand
	groups   map[*interp.Object]*goGroup
	// all holds the parsers in order.
	all []*goParser
}

type goParser struct {
	object *interp.Object
	root   *goCommand
	// structs holds a pointer to each struct that it has been given, as an interface value.
	structs []interp.Value
	// added holds the path on which each got there.
	added []*trace.Guard
	// isUnsure is set if its flags may not be just as their tags say.
	isUnsure bool
	// isPreset is set once a file, or other arguments, may have set flags. That comes before their defaults.
	isPreset bool
	// isParsed is set once it has parsed anything.
	isParsed bool
}

type goCommand struct {
	object *interp.Object
	parser *goParser
	group  *goGroup
	// data is the pointer to its struct as an interface value, or nil.
	data        interp.Value
	subcommands []*goCommand
	positionals []models.Target
	// checksOperands is set if it may refuse them, and isOpen if a library's struct may add flags.
	checksOperands, isOpen bool
}

type goGroup struct {
	object  *interp.Object
	command *goCommand
	// parent is the one whose namespaces go before its own, or nil.
	parent  *goGroup
	groups  []*goGroup
	options []goOption
}

// A goOption is a field that is a flag.
type goOption struct {
	models.Target
	tags  goTags
	group *goGroup
}

func newGoFlags(l *Line) *goFlags {
	return &goFlags{Line: l, parsers: map[*interp.Object]*goParser{}, commands: map[*interp.Object]*goCommand{}, groups: map[*interp.Object]*goGroup{}}
}

// Call implements models.Model.
func (g *goFlags) Call(call *models.Call) interp.Value {
	defaults := interp.Int(knowledge.GoFlagsDefault, call.Pos)
	switch call.Symbol.Name {
	case "Parse":
		return g.parseWith(g.parserFor(call, defaults), g.processArgs(), 0, call)
	case "ParseArgs":
		return g.parseWith(g.parserFor(call, defaults), call.Arg(1), 1, call)
	case "NewParser":
		return g.parserFor(call, call.Arg(1)).object
	case "NewNamedParser":
		return g.newParser(call.Arg(1), call.Pos).object
	case "IniParse":
		g.m.Escape(g.m.Boxed(call.Arg(1), call.ArgType(1)), models.EscapeToDecoder(call))
		return call.Nothing()
	case "NewIniParser":
		if p := g.parsers[g.objectOf(call.Arg(0))]; p != nil {
			return g.newObject(p, "IniParser", call.Pos)
		}
	case "WroteHelp", "Error.Error":
		return call.Nothing()
	case "Option.Set":
		for _, p := range g.all {
			g.preset(p, call)
		}
		return call.Nothing()
	}
	if object := g.objectOf(call.Recv); g.parsers[object] != nil {
		return g.method(object, call)
	}
	return nil
}

func (g *goFlags) method(object *interp.Object, call *models.Call) interp.Value {
	p, method := g.parsers[object], call.Symbol.Short()
	c, group := g.commands[object], g.groups[object]
	switch {
	case method == "WriteHelp", method == "WriteManPage", method == "Write", method == "WriteFile":
	case object.Type.Name == "IniParser":
		g.preset(p, call)
	case method == "Parse":
		return g.parseWith(p, g.processArgs(), 0, call)
	case method == "ParseArgs":
		return g.parseWith(p, call.Arg(0), 1, call)
	case method == "AddCommand" && c != nil:
		sub := g.newGoCommand(p, c, call.Arg(0), call.Pos)
		sub.data = g.add(sub.group, true, 3, call)
		return interp.Tuple(sub.object, call.Nothing())
	case method == "AddGroup":
		added := g.newGroup(group.command, group, call.Pos)
		g.add(added, c != nil, 2, call)
		return interp.Tuple(added.object, call.Nothing())
	default:
		// It hands out, or takes in, a part through which the program can change anything.
		p.isUnsure = true
		g.m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	}
	return call.Nothing()
}

func (g *goFlags) newObject(p *goParser, typeName string, pos token.Pos, fields ...interp.Field) *interp.Object {
	object := &interp.Object{Type: interp.Symbol{Pkg: knowledge.GoFlags, Name: typeName}, Pos: pos}
	g.m.SetFields(object, fields...)
	g.parsers[object], g.onEscape[object] = p, func(how *interp.Escape) { g.escaped(p, how) }
	return object
}

// unset returns fields of a library's struct that hold their zero values.
func unset(names ...string) (fields []interp.Field) {
	for _, name := range names {
		fields = append(fields, interp.Field{Name: name, Value: interp.Zero{}})
	}
	return fields
}

func (g *goFlags) newParser(options interp.Value, pos token.Pos) *goParser {
	p := &goParser{}
	p.root = g.newGoCommand(p, nil, &interp.Unknown{Pos: pos}, pos)
	p.object = g.newObject(p, "Parser", pos, append(unset("UnknownOptionHandler", "CommandHandler"),
		interp.Field{Name: "Command", Value: p.root.object}, interp.Field{Name: "Options", Value: options},
		interp.Field{Name: "NamespaceDelimiter", Value: interp.String(".", pos)}, interp.Field{Name: "EnvNamespaceDelimiter", Value: interp.String("_", pos)})...)
	g.commands[p.object], g.groups[p.object], g.all = p.root, p.root.group, append(g.all, p)
	return p
}

// parserFor returns a parser for the struct that is the first argument of a call.
func (g *goFlags) parserFor(call *models.Call, options interp.Value) *goParser {
	p := g.newParser(options, call.Pos)
	if !interp.NeverSet(call.Arg(0)) {
		group := g.newGroup(p.root, p.root.group, call.Pos)
		group.parent = nil // the parser's own namespace is not for this one
		g.add(group, true, 0, call)
	}
	return p
}

// newGoCommand adds a command. parent may be nil.
func (g *goFlags) newGoCommand(p *goParser, parent *goCommand, name interp.Value, pos token.Pos) *goCommand {
	c := &goCommand{parser: p}
	c.group = g.newGroup(c, nil, pos)
	if parent != nil {
		c.group.parent, parent.subcommands = parent.group, append(parent.subcommands, c)
	}
	c.object = g.newObject(p, "Command", pos, append(unset("SubcommandsOptional", "Aliases", "ArgsRequired", "PassAfterNonOption"),
		interp.Field{Name: "Group", Value: c.group.object}, interp.Field{Name: "Name", Value: name})...)
	g.commands[c.object], g.groups[c.object] = c, c.group
	return c
}

// newGroup adds a group to a command. parent is nil for the command's own.
func (g *goFlags) newGroup(c *goCommand, parent *goGroup, pos token.Pos) *goGroup {
	group := &goGroup{command: c, parent: parent, object: g.newObject(c.parser, "Group", pos, unset("Namespace", "EnvNamespace")...)}
	if g.groups[group.object] = group; parent != nil {
		parent.groups = append(parent.groups, group)
	}
	return group
}

// add scans the struct that an argument of a call points to into a group, and returns the argument.
func (g *goFlags) add(group *goGroup, takesCommands bool, index int, call *models.Call) interp.Value {
	p, data := group.command.parser, g.m.Boxed(call.Arg(index), call.ArgType(index))
	p.structs, p.added = append(p.structs, data), append(p.added, g.m.Path())
	scanner := goScanner{goFlags: g, call: call, group: group, takesCommands: takesCommands}
	if box, ok := data.(*interp.Box); ok && box.Type != nil {
		if target, isPointer := (models.Target{Type: box.Type}).Pointee(box.Value); isPointer && g.m.Target(box.Value) != nil && scanner.isInView(target) {
			scanner.fields(target)
			return data
		}
	}
	p.isUnsure = true
	return data
}

// allOptions returns the options of a group and of those within it.
func (group *goGroup) allOptions() []goOption {
	options := group.options[:len(group.options):len(group.options)]
	for _, inner := range group.groups {
		options = append(options, inner.allOptions()...)
	}
	return options
}

func (c *goCommand) family() []*goCommand {
	all := []*goCommand{c}
	for _, sub := range c.subcommands {
		all = append(all, sub.family()...)
	}
	return all
}

// preset allows for a call giving any of a parser's flags a value, even one that the arguments have set.
func (g *goFlags) preset(p *goParser, call *models.Call) {
	p.isPreset = true
	for _, c := range p.root.family() {
		for _, option := range c.group.allOptions() {
			if _, isFunc := option.Type.Underlying().(*types.Signature); !isFunc {
				option.Havoc(g.m, call)
			}
		}
	}
}

// expose allows for the flags of a parser changing in any way, from now on.
func (g *goFlags) expose(p *goParser, how interp.Escape) {
	how.Kind = symbolic.FromConfig
	for _, data := range p.structs {
		g.m.Escape(data, &how)
	}
}

// escaped allows for code that is not read getting any part of a parser.
func (g *goFlags) escaped(p *goParser, how *interp.Escape) {
	if how.Caller || g.mayDefineFlags(how) {
		p.isUnsure = true
		g.MayHaveDefined(how)
		g.expose(p, interp.Escape{Pos: how.Pos, Skipped: how.Skipped})
	}
}
