package cmdline

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// kong models github.com/alecthomas/kong, which takes its flags and commands from the fields of a struct.
// This file has its calls.
type kong struct {
	*Line
	release knowledge.Version
	// options holds the call that has made each Option.
	options map[*interp.Object]*models.Call
	// parsers holds the parser of each Kong and Context.
	parsers map[*interp.Object]*kongParser
}

// A kongParser is what one call of kong.New builds.
type kongParser struct {
	*kong
	kongOptions
	self, context *interp.Object
	top           *kongCommand
	commands      []*kongCommand
	all           []*kongFlag
	// bindings points to a struct with a field for each type that hooks can ask for.
	bindings *interp.Pointer
	// selection is as for Line, and nil until it has parsed.
	selection interp.Value
	refusals  []Refusal
}

func newKong(l *Line) *kong {
	return &kong{Line: l, options: map[*interp.Object]*models.Call{}, parsers: map[*interp.Object]*kongParser{}}
}

func kongObject(typ string, pos token.Pos) *interp.Object {
	return &interp.Object{Type: interp.Symbol{Pkg: knowledge.Kong, Name: typ}, Pos: pos}
}

// Call implements models.Model.
func (k *kong) Call(call *models.Call) interp.Value {
	switch call.Symbol.Name {
	case "Parse", "New", "Must":
		return k.start(call)
	case "Kong.Fatalf":
		k.m.Exit(call.Pos, "Fatalf")
		return call.Nothing()
	}
	if call.Recv == nil {
		return k.option(call)
	}
	if p := k.parsers[k.objectOf(call.Recv)]; p != nil {
		return p.method(call)
	}
	return nil
}

// start models the functions that build a parser.
func (k *kong) start(call *models.Call) interp.Value {
	m := k.m
	target, ok := m.Boxed(call.Arg(0), call.ArgType(0)).(*interp.Box)
	if !ok {
		return nil
	}
	pointer, ok := target.Type.(*types.Pointer)
	if !ok {
		return nil
	}
	k.release = knowledge.Version(k.versions[knowledge.Kong])
	p := &kongParser{kong: k, self: kongObject("Kong", call.Pos), context: kongObject("Context", call.Pos), bindings: m.PointerTo(interp.Zero{})}
	m.SetFields(p.context, interp.Field{Name: "Kong", Value: p.self})
	k.parsers[p.self], k.parsers[p.context] = p, p
	k.onEscape[p.self] = func(how *interp.Escape) {
		if p.selection == nil {
			p.hasResolvers = true
			k.mayBeParsedBy(how, p.flags())
		}
	}
	p.readOptions(call)
	p.top = p.addCommand(nil, "", place{target.Value, pointer.Elem()}, kongScope{}, call.Pos)
	for _, flag := range p.all {
		p.bindFlag(flag, true)
	}
	switch call.Symbol.Name {
	case "New":
		return interp.Tuple(p.self, call.Nothing())
	case "Must":
		return p.self
	}
	k.exitOnError(p.parseArguments(k.processArgs(), 0, call.Pos), call.Pos, "Parse")
	return p.context
}

func (p *kongParser) flags() []*Flag {
	flags := make([]*Flag, len(p.all))
	for i, flag := range p.all {
		flags[i] = flag.Flag
	}
	return flags
}

// method models a call on a Kong or a Context.
func (p *kongParser) method(call *models.Call) interp.Value {
	m := p.m
	switch call.Symbol.Short() {
	case "Parse":
		for _, flag := range p.all { // the program may have stored to it, or changed a variable
			p.bindFlag(flag, false)
		}
		err := p.parseArguments(call.Arg(0), 1, call.Pos)
		return interp.Tuple(m.Choose(m.IsNil(err), p.context, interp.Zero{}), err)
	case "Command":
		if p.selection != nil && !p.isOpen && !p.isVague {
			return m.Each(p.selection, func(v interp.Value) interp.Value { return p.commandText(p.commandFor(v), call.Pos) })
		}
	case "Run":
		if p.selection != nil {
			p.bindValues(call)
			return p.runSelected(call.Pos)
		}
	case "Bind":
		p.bindValues(call)
	case "BindTo":
		p.bindTo(call)
	case "BindToProvider", "BindSingletonProvider", "Printf", "Errorf", "PrintUsage":
		m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
	case "AddResolver", "Reset", "Resolve", "Apply", "ApplyDefaults":
		m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
		p.feed(p.flags(), call.Pos)
	default:
		return nil
	}
	return call.Nothing()
}

// parseArguments models Parse, and returns its error. first is as for addParser.
func (p *kongParser) parseArguments(args interp.Value, first int, pos token.Pos) interp.Value {
	m := p.m
	dialect := grammar.Kong
	if p.isVague {
		dialect = grammar.Assumed
	}
	p.refusals = nil
	root := p.describe(p.top, nil, nil)
	parser := p.addParser(dialect, root, args, first)
	parser.Release, parser.Refusals = p.release, p.refusals

	p.parse(p.flags())
	p.parsedInView = append(p.parsedInView, p.top.flags()...)
	for _, flag := range p.all {
		if p.isAltered || flag.tag.has("lastwins") || p.mayHoldOwnFlags(args) {
			p.feed([]*Flag{flag.Flag}, pos)
		}
	}
	p.selection = &interp.Unknown{Pos: pos}
	p.runCallbacks(pos)
	var selectable []*Command
	for _, c := range p.commands {
		if c.canBeSelected() {
			selectable = append(selectable, c.Command)
		}
	}
	refusal := &interp.Unknown{Pos: pos}
	p.selection, parser.Err = p.selectOne(selectable, pos, func(c *Command) interp.Value {
		hooks := p.afterApply(p.commandOf(c))
		if len(hooks) == 0 {
			return refusal
		}
		outer := p.running
		defer func() { p.running = outer }()
		p.running, p.selection = c, p.token(c)
		return m.If(m.IsNil(refusal), pos, func() interp.Value { return p.runInTurn(hooks, pos) }, func() interp.Value { return refusal })
	})
	parser.Runs = p.top.Command
	return parser.Err
}

func (p *kongParser) commandOf(c *Command) *kongCommand {
	return p.commands[slices.IndexFunc(p.commands, func(own *kongCommand) bool { return own.Command == c })]
}

// commandText returns what Context.Command gives for a command: its words, and one such as "<path>" for each operand.
func (p *kongParser) commandText(c *Command, pos token.Pos) interp.Value {
	if c == nil {
		return &interp.Unknown{Pos: pos}
	}
	words := c.Words()
	var texts []interp.Value
	for _, operand := range p.commandOf(c).operands {
		if !operand.isRequired || operand.isChecked {
			texts = append(texts, interp.String(strings.Join(words, " "), pos))
		}
		words = append(words, "<"+operand.name+">")
	}
	var text interp.Value = interp.String(strings.Join(words, " "), pos)
	for _, shorter := range texts {
		text = p.m.Choose(&interp.Unknown{Pos: pos}, shorter, text)
	}
	return text
}

// describe returns a command with all below it. It inherits the flags of above, and top is the first of all.
func (p *kongParser) describe(c *kongCommand, above, top *grammar.Command) *grammar.Command {
	d := &grammar.Command{Name: c.Name, Aliases: c.tag.list("aliases"), Runnable: c.isRunnable(), Checks: c.checks || p.checks || p.hasResolvers}
	if above != nil {
		d.Flags = slices.Clone(above.Flags)
	} else if top = d; !p.lacksHelp {
		d.BuiltIn = []string{"--help", "-h"}
	}
	d.Flags = append(d.Flags, idsOf(c.flags())...)
	for _, flag := range c.options {
		checker := d
		if p.release.Before("v1.16.0") { // it checks the variables of every command
			checker = top
		}
		if !p.hasResolvers && !isFalse(flag.isBad) {
			p.refusals = append(p.refusals, Refusal{checker, flag.isBad})
		}
		if !p.hasResolvers && flag.Required {
			p.refusals = append(p.refusals, Refusal{d, p.m.Not(p.m.Or(p.given(flag.Flag, flag.At), flag.isSupplied))})
		}
	}
	for _, operand := range c.operands {
		countOperand(d, operand.isRequired, operand.isList, operand.isChecked)
	}
	for _, sub := range c.subcommands {
		below := p.describe(sub, d, top)
		if d.Subcommands = append(d.Subcommands, below); sub.tag.has("default") {
			d.Default, d.DefaultTakesArgs = below.Name, below.Name != "" && sub.tag.get("default") == "withargs"
		}
	}
	return d
}

// bindFlag gives a flag's field what Parse would. isFirst is set when the parser is built.
func (p *kongParser) bindFlag(flag *kongFlag, isFirst bool) {
	m, pos := p.m, flag.At
	if isFirst || anyChanged(flag.watches) {
		flag.fallback = p.fallbackOf(flag, models.Reading{Pos: pos, Stack: m.Stack(), Tagged: true, Unlisted: !isFirst})
	}
	fallback := flag.fallback
	if p.hasResolvers {
		fallback = &interp.Unknown{Kind: symbolic.FromConfig, Pos: pos, Prior: fallback}
	}
	if flag.isPointer {
		isSet := m.Or(p.given(flag.Flag, pos), flag.isSupplied)
		if p.hasResolvers || p.isAltered {
			isSet = &interp.Unknown{Pos: pos}
		}
		m.Store(flag.field, m.Choose(isSet, p.newVariable(flag.Flag, fallback), interp.Zero{}), pos)
		return
	}
	if isFirst {
		flag.before = p.plain(m.Load(flag.field, pos), pos)
	}
	m.Store(flag.field, interp.Zero{}, pos)
	p.bind(flag.Flag, flag.field, fallback)
}
