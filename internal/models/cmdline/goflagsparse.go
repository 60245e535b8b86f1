package cmdline

import (
	"go/types"
	"math"
	"slices"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A goParsing is one call that has a parser of go-flags parse.
type goParsing struct {
	*goFlags
	*goParser
	call *models.Call
	// settings are the parser's Options, and known is unset if it is not known how it reads arguments.
	settings int64
	known    bool
	names    grammar.Normalizer
	// hasArguments is unset for an empty list, which only fills in the variables and defaults.
	hasArguments bool

	// flags holds all that have been defined, and refusals what is wrong with them.
	flags    []*Flag
	refusals []Refusal
	// malformed is the condition that some flag, of any command, has a variable or default that is no value for it.
	malformed interp.Value
}

// parseWith models parsing a list. first is as for addParser. It returns the operands and the error.
func (g *goFlags) parseWith(parser *goParser, args interp.Value, first int, call *models.Call) interp.Value {
	m := g.m
	p := &goParsing{goFlags: g, goParser: parser, call: call, hasArguments: !g.isEmpty(args), malformed: interp.Bool(false)}
	settings, known := interp.Constant(m.Field(parser.object, "Options").Value)
	p.settings, p.known = settings.Int, known
	if handler := m.Field(parser.object, "UnknownOptionHandler").Value; !interp.NeverSet(handler) {
		p.names = grammar.UnknownNames // it can make anything of a flag that it is given
		m.Escape(handler, models.EscapeTo(call.Symbol, call))
	}
	// What an earlier call has set stays so. From v1.5.0 that excepts defaults, which leaves only what this call would set again.
	start, isTail := startIn(args)
	isWhole := isTail && start == first
	parser.isPreset = parser.isPreset || parser.isParsed && (!isWhole || g.version().Before("v1.5.0"))
	p.havocOpaqueFields()

	root, description := p.command(parser.root, nil, nil)
	g.parse(p.flags)
	parser.isParsed, parser.isPreset = true, parser.isPreset || !isWhole && p.hasArguments
	path := m.Path()
	if parser.isUnsure || slices.ContainsFunc(parser.added, func(at *trace.Guard) bool { return at.IsSuperseded() || !path.Implies(at) }) {
		p.known, g.Opaque = false, true
		g.expose(parser, interp.Escape{Pos: call.Pos})
	} else if p.hasArguments && (isMadeUp(args) || g.argsRewritten) {
		g.expose(parser, interp.Escape{Pos: call.Pos})
	}
	recorded := &Parser{}
	if p.hasArguments {
		recorded = p.record(description, args, first)
		g.parsedInView = append(g.parsedInView, root.flags()...)
	}
	recorded.Err = call.Nothing()
	if slices.ContainsFunc(root.family(), func(c *Command) bool { return len(c.hooks()) > 0 }) {
		recorded.Runs, recorded.Err = root, g.execute(root, call.Pos)
	}
	return interp.Tuple(call.Nothing(), recorded.Err)
}

func (p *goParsing) record(root *grammar.Command, args interp.Value, first int) *Parser {
	dialect := grammar.GoFlags
	if !p.known {
		dialect = grammar.Assumed
	}
	parser := p.addParser(dialect, root, args, first)
	parser.Refusals = p.refusals
	if !p.version().Before("v1.5.0") { // earlier releases ignore the error
		parser.Refusals = append(parser.Refusals, Refusal{root, p.malformed})
	}
	return parser
}

// havocOpaqueFields allows for what becomes of the fields whose values are not followed. Functions among them are called.
func (p *goParsing) havocOpaqueFields() {
	for _, c := range p.root.family() {
		for _, field := range c.positionals {
			field.Havoc(p.m, p.call)
		}
		for _, option := range c.group.allOptions() {
			if _, isFollowed := p.scalarOf(option); !isFollowed {
				option.Havoc(p.m, p.call)
			}
		}
	}
}

func (p *goParsing) has(setting int64) bool { return p.settings&setting != 0 }

// command defines the flags of a command and of those below it. parent and above are nil for the root.
func (p *goParsing) command(source *goCommand, parent *Command, above *grammar.Command) (*Command, *grammar.Command) {
	field := func(name string) interp.Value { return p.m.Field(source.object, name).Value }
	isOn := func(name string) bool {
		value, known := interp.Constant(field(name))
		p.known = p.known && known
		return value.True()
	}
	name, nameKnown := interp.Text(field("Name"))
	c := p.newCommand(name, p.call.Pos)
	d := &grammar.Command{
		Name: name, Names: p.names, Open: source.isOpen, Checks: source.checksOperands || source.isOpen || isOn("ArgsRequired"),
		Runnable:       len(source.subcommands) == 0 || isOn("SubcommandsOptional"),
		AllowsUnknown:  p.has(knowledge.GoFlagsIgnoreUnknown),
		StopsAtOperand: p.has(knowledge.GoFlagsPassAfterNonOption) || isOn("PassAfterNonOption"),
		GoFlags: grammar.GoFlagsRules{
			Help: p.has(knowledge.GoFlagsHelp), DoubleDash: p.has(knowledge.GoFlagsPassDoubleDash), BoolValues: p.has(knowledge.GoFlagsAllowBoolValues),
			Positionals: source.positionalCount(), Options: map[int]grammar.GoFlagsOption{},
		},
	}
	// Before v1.5.0, operands for fields did not end the flags.
	if d.StopsAtOperand && len(source.positionals) > 0 && p.version().Before("v1.5.0") {
		p.known = false
	}
	set := &flagSet{}
	if parent != nil {
		var aliasesKnown bool
		d.Aliases, aliasesKnown = p.texts(field("Aliases"))
		p.known, d.Open, d.GoFlags.Options, set.command = p.known && nameKnown && aliasesKnown, d.Open || above.Open, above.GoFlags.Options, c
		parent.adopt(c)
	}
	p.defineOptions(source, set, d)
	if d.Flags = idsOf(set.allFlags()); above != nil {
		d.Flags = append(d.Flags, above.Flags...)
	}
	c.flags, c.hooks = set.allFlags, func() []hook { return p.hooksOf(source, d) }
	for _, sub := range source.subcommands {
		_, below := p.command(sub, c, d)
		d.Subcommands = append(d.Subcommands, below)
	}
	return c, d
}

func (c *goCommand) positionalCount() int {
	for _, field := range c.positionals {
		if _, takesTheRest := field.Type.Underlying().(*types.Slice); takesTheRest {
			return math.MaxInt
		}
	}
	return len(c.positionals)
}

// hooksOf returns what runs when a command is the last that the arguments name: its Execute, or else the parser's handler.
func (p *goParsing) hooksOf(c *goCommand, d *grammar.Command) []hook {
	var execute, commander interp.Value = nil, interp.Zero{}
	if c.data != nil {
		if execute = p.m.Method(c.data, nil, "Execute"); execute != nil {
			commander = c.data
		}
	}
	switch handler := p.m.Field(p.object, "CommandHandler").Value; {
	case !d.Runnable:
	case !interp.NeverSet(handler):
		return []hook{{handler, func() []interp.Value { return []interp.Value{commander, p.call.Nothing()} }}}
	case execute != nil:
		return []hook{{execute, func() []interp.Value { return []interp.Value{p.call.Nothing()} }}}
	}
	return nil
}

func (p *goParsing) defineOptions(c *goCommand, set *flagSet, d *grammar.Command) {
	var missing interp.Value = interp.Bool(false)
	taken := map[string]bool{}
	for _, option := range c.group.allOptions() {
		data, rules := p.describeOption(option)
		// The library refuses a struct in which two have one name, or a bool has a default.
		for _, name := range []string{"-" + data.Short, "--" + p.longName(option)} {
			p.isUnsure = p.isUnsure || taken[name] && name != "-" && name != "--"
			taken[name] = true
		}
		p.isUnsure = p.isUnsure || rules.IsBool && len(option.tags["default"]) > 0 || len([]rune(data.Short)) > 1
		var flag *Flag
		if p.hasArguments && (option.tags.has("long") || option.tags.has("short")) {
			flag = p.define(data, set, option.Field.Pos())
			p.flags, d.GoFlags.Options[flag.ID] = append(p.flags, flag), rules
		}
		if isSet := p.fillOption(option, flag, data); data.Required {
			missing = p.m.Or(missing, p.m.Not(isSet))
		}
	}
	p.refusals = append(p.refusals, Refusal{d, missing})
}

// qualified returns a name behind the namespaces of its groups. kind is "Namespace" or "EnvNamespace".
func (p *goParsing) qualified(name string, group *goGroup, kind string) string {
	part := func(object *interp.Object, field string) string {
		if value := p.m.Field(object, field).Value; !interp.NeverSet(value) {
			return models.NamePart(value)
		}
		return ""
	}
	for ; group != nil && name != ""; group = group.parent {
		if namespace := part(group.object, kind); namespace != "" {
			name = namespace + part(p.object, kind+"Delimiter") + name
		}
	}
	return name
}

func (p *goParsing) longName(option goOption) string {
	return p.qualified(option.tags.get("long"), option.group, "Namespace")
}

// scalarOf returns an option, or what it points to, if that is a plain value that go-flags itself parses.
func (p *goParsing) scalarOf(option goOption) (models.Target, bool) {
	plain, _ := option.Pointee(nil)
	return plain, interp.ScalarType(plain.Type) != symbolic.NoType && !plain.MayHaveMethod(p.m, "UnmarshalFlag", "IsValidValue") && !option.tags.has("base")
}
