package cmdline

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// maxNesting bounds the depth of subcommands and embedded structs, which types can make circular.
const maxNesting = 8

// A place is the address and the type of a struct or a field.
type place struct {
	address interp.Value
	typ     types.Type
}

// A kongCommand is a struct with the tag "cmd", or the one that holds them all.
type kongCommand struct {
	*Command
	place
	parser      *kongParser
	parent      *kongCommand
	tag         kongTag
	subcommands []*kongCommand
	options     []*kongFlag
	operands    []kongOperand
	// embedded holds the structs whose fields count as its own, and values the fields of its flags and operands.
	embedded, values []place
	// checks is set if it may refuse well-formed arguments.
	checks bool
}

type kongOperand struct {
	name                          string
	isRequired, isList, isChecked bool
}

type kongFlag struct {
	*Flag
	kongScope
	field interp.Value
	tag   kongTag
	// isPointer is set if the field stays nil unless the flag gets a value.
	isPointer bool
	// fallback is what its variables and its default give, and watches holds a Watch of each of those variables.
	fallback interp.Value
	watches  []func() bool
	// isSupplied is the condition that a variable or a default gives it one, and isBad that kong refuses that.
	isSupplied, isBad interp.Value
}

// A kongScope is what the tags of a field, and of those around it, pass on.
type kongScope struct {
	prefix, envPrefix string
	// vars holds each name=value for interpolation.
	vars  []string
	depth int
}

// A kongField is a field of a command's struct, or of one that it embeds.
type kongField struct {
	*types.Var
	kongScope
	at  place
	tag kongTag
}

func (p *kongParser) addCommand(parent *kongCommand, name string, at place, scope kongScope, pos token.Pos) *kongCommand {
	c := &kongCommand{Command: p.newCommand(name, pos), place: at, parser: p, parent: parent}
	p.commands = append(p.commands, c)
	set := &flagSet{}
	if parent != nil {
		set.command, parent.subcommands = c.Command, append(parent.subcommands, c)
		parent.adopt(c.Command)
	}
	c.flags = set.allFlags
	c.hooks = func() []hook { return p.pendingHooks(c) }
	c.body = func() interp.Value { return p.runCommand(c) }
	for _, field := range p.flatten(c, at, scope) {
		name := field.tag.get("name")
		if name == "" {
			name = strings.ToLower(strings.Join(kongWords(field.Name()), "-"))
		}
		_, isStruct := field.at.typ.Underlying().(*types.Struct)
		isStruct = isStruct && !p.m.IsLibraryType(field.at.typ) && !p.decodesItself(field.at)
		if field.tag.has("passthrough") {
			p.isVague = true
		}
		switch name = field.prefix + name; {
		case field.tag.has("cmd") || field.tag.has("arg") && isStruct:
			p.addSubcommand(c, name, field)
		case field.tag.has("arg"):
			p.addOperand(c, name, field)
		default:
			p.addFlag(c, set, name, field)
		}
	}
	c.checks = c.checks || p.hasChecks(c)
	return c
}

func (p *kongParser) addSubcommand(c *kongCommand, name string, field kongField) {
	scope := kongScope{vars: field.vars, depth: field.depth + 1}
	if !p.release.Before("v1.17.0") {
		scope.envPrefix = field.envPrefix
	}
	if field.tag.has("arg") { // any word selects it
		name, p.isVague = "", true
	}
	p.addCommand(c, name, field.at, scope, field.Pos()).tag = field.tag
}

// flatten returns the fields that kong makes something of, with those of embedded structs in their place.
func (p *kongParser) flatten(c *kongCommand, at place, scope kongScope) (all []kongField) {
	m := p.m
	fields, ok := at.typ.Underlying().(*types.Struct)
	if !ok || scope.depth > maxNesting || m.IsLibraryType(at.typ) {
		p.giveUp(at, c.pos)
		return nil
	}
	var ignored []string
	for i := range fields.NumFields() {
		v, tag := fields.Field(i), parseKongTag(fields.Tag(i), p.release)
		isEmbedded := v.Embedded() || tag.has("embed")
		if tag.has("-") {
			ignored = append(ignored, v.Name())
		}
		if tag.has("-") || !v.Embedded() && !v.Exported() {
			continue
		}
		field := kongField{Var: v, tag: tag, at: place{m.FieldAddress(at.address, v.Name()), types.Unalias(v.Type())}, kongScope: kongScope{
			prefix: scope.prefix + tag.get("prefix"), envPrefix: scope.envPrefix + tag.get("envprefix"),
			vars: slices.Concat(scope.vars, tag["set"]), depth: scope.depth + 1,
		}}
		if pointer, ok := field.at.typ.(*types.Pointer); ok && (isEmbedded || tag.has("cmd")) {
			if tag.has("cmd") || tag.has("embed") {
				m.Store(field.at.address, m.PointerTo(interp.Zero{}), v.Pos())
			}
			if field.at = (place{m.Load(field.at.address, v.Pos()), pointer.Elem()}); interp.NeverSet(field.at.address) {
				continue
			}
		}
		if p.methodOf(field.at, "Signature") != nil { // which adds to its tag
			p.isAltered, p.isVague, p.isOpen, p.Opaque = true, true, true, true
		}
		if !isEmbedded {
			all = append(all, field)
			continue
		}
		c.embedded, all = append(c.embedded, field.at), append(all, p.flatten(c, field.at, field.kongScope)...)
	}
	if p.release.Before("v1.10.0") {
		return all
	}
	return slices.DeleteFunc(all, func(field kongField) bool { return slices.Contains(ignored, field.Name()) })
}

// giveUp allows for kong finding flags or commands in something whose fields are not in view.
func (p *kongParser) giveUp(at place, pos token.Pos) {
	p.isOpen, p.Opaque, p.checks = true, true, true
	p.m.Escape(p.m.Load(at.address, pos), &interp.Escape{Own: true, Pos: pos})
	p.m.Store(at.address, &interp.Unknown{Pos: pos}, pos)
}

func (p *kongParser) addOperand(c *kongCommand, name string, field kongField) {
	tag, element := field.tag, field.at.typ
	list, isList := element.Underlying().(*types.Slice)
	if isList {
		element = list.Elem()
	}
	isText := types.Identical(element, types.Typ[types.String])
	_, isBasic := element.(*types.Basic)
	c.values, c.operands = append(c.values, field.at), append(c.operands, kongOperand{
		name: name, isRequired: !tag.has("optional") && !tag.has("default"), isList: isList || !isBasic,
		isChecked: !isText || tag.has("type") || tag.has("enum") || tag.has("env"),
	})
	p.m.Store(field.at.address, &interp.Unknown{Pos: field.Pos()}, field.Pos())
}

func (p *kongParser) addFlag(c *kongCommand, set *flagSet, name string, field kongField) {
	tag, at := field.tag, field.at
	isGrouped := tag.has("xor") || tag.has("and") || tag.has("lastwins")
	data := symbolic.Flag{
		Name: name, Library: knowledge.Kong, Usage: tag.get("help"), Short: tag.get("short"),
		Required: tag.has("required") && !isGrouped, Deprecated: tag.has("hidden"),
	}
	if !p.release.Before("v0.9.0") {
		data.Aliases = append(data.Aliases, tag.list("aliases")...)
	}
	if negation := tag.get("negatable"); negation != "" && negation != "_" && !p.release.Before("v1.1.0") {
		data.Negations = []string{negation}
	} else if tag.has("negatable") {
		data.Negations = []string{"no-" + name}
	}
	pointer, isPointer := at.typ.(*types.Pointer)
	if isPointer {
		at.typ = types.Unalias(pointer.Elem())
	}
	p.setType(&data, at, tag)
	if choices := tag.get("enum"); choices != "" {
		text, known := interp.Text(p.interpolate(choices, field.vars, field.Pos()))
		if known && data.Type == knowledge.StringFlag {
			for choice := range strings.SplitSeq(text, ",") {
				data.Choices = append(data.Choices, strings.TrimSpace(choice))
			}
		}
		c.checks = c.checks || len(data.Choices) == 0
	}
	flag := &kongFlag{Flag: p.define(data, set, field.Pos()), kongScope: field.kongScope, field: at.address, tag: tag, isPointer: isPointer}
	p.all, c.options, c.values, c.checks = append(p.all, flag), append(c.options, flag), append(c.values, field.at), c.checks || isGrouped
	if interp.TypeSymbol(at.typ) == (interp.Symbol{Pkg: knowledge.Kong, Name: "ConfigFlag"}) {
		p.hasResolvers = true
	}
}

// decodesItself reports whether an own type has a method that kong reads its values with.
func (p *kongParser) decodesItself(at place) bool {
	return slices.ContainsFunc(kongDecoders(), func(name string) bool { return p.methodOf(at, name) != nil })
}

func kongDecoders() []string {
	return []string{"Decode", "UnmarshalText", "UnmarshalBinary", "UnmarshalJSON"}
}

// setType says how a flag reads its values.
func (p *kongParser) setType(flag *symbolic.Flag, at place, tag kongTag) {
	scalar, symbol := interp.ScalarType(at.typ), interp.TypeSymbol(at.typ)
	flag.Type = knowledge.OtherFlag
	switch mapper := tag.get("type"); {
	case mapper != "" && p.hasMappers, p.methodOf(at, "Decode") != nil, p.m.EmbedsLibraryType(at.typ):
		flag.Arity = symbolic.UnknownArity
	case mapper == "counter", symbol == interp.Symbol{Pkg: knowledge.Kong, Name: "VersionFlag"}:
		flag.Arity, flag.Implied = symbolic.Switch, "true"
	case slices.Contains([]string{"path", "existingfile", "existingdir", "filecontent"}, mapper), p.decodesItself(at):
	case symbol == interp.Symbol{Pkg: "time", Name: "Duration"}:
		flag.Type, flag.Decoder = knowledge.DurationFlag, symbolic.Operator{Name: symbolic.DecodeLiteral, Type: symbolic.DurationType}
	case p.m.IsLibraryType(at.typ):
		if !knowledge.IsStandard(symbol.Pkg) && symbol.Pkg != knowledge.Kong {
			flag.Arity = symbolic.UnknownArity
		}
	case scalar == symbolic.BoolType:
		flag.Type, flag.Decoder = knowledge.BoolFlag, symbolic.Operator{Name: symbolic.DecodeYesNo, Type: scalar}
	case scalar == symbolic.StringType:
		flag.Type, flag.Decoder = knowledge.StringFlag, symbolic.Operator{Name: symbolic.DecodeLiteral, Type: scalar}
	case symbolic.Int8Type <= scalar && scalar <= symbolic.Uint64Type:
		flag.Type, flag.Decoder = knowledge.IntFlag, symbolic.Operator{Name: symbolic.DecodeLiteral, Type: scalar}
		if p.release.Before("v1.11.0") {
			flag.Decoder.Name = symbolic.DecodeDecimal
		}
	case at.typ.Underlying() == types.Typ[types.Invalid]: // an own name for a library's type
		flag.Arity = symbolic.UnknownArity
	}
}

// variablesOf returns the names of a flag's variables, with "" for one that is not known.
func (p *kongParser) variablesOf(flag *kongFlag) (names []string) {
	for _, name := range flag.tag.list("env") {
		names = append(names, models.KnownName(models.NamePart(p.interpolate(flag.envPrefix+name, flag.vars, flag.At))))
	}
	switch {
	case p.envPrefix == nil:
	case len(names) == 0:
		return []string{models.KnownName(kongVariable(models.NamePart(p.envPrefix), flag.Name))}
	case len(names) == 1 && names[0] == "-":
		return nil
	}
	return names
}

// fallbackOf returns what a flag that is not given gets: the first of its variables that is set, its default, or else zero.
func (p *kongParser) fallbackOf(flag *kongFlag, how models.Reading) interp.Value {
	m, pos := p.m, flag.At
	var fallback interp.Value = interp.Zero{}
	flag.isSupplied, flag.isBad = interp.Bool(flag.tag.has("default")), interp.Bool(false)
	if flag.tag.has("default") {
		if fallback = p.interpolate(flag.tag.get("default"), flag.vars, pos); flag.Type != knowledge.OtherFlag {
			flag.isBad = p.refuses(flag.Flag, fallback)
		}
	}
	names := p.variablesOf(flag)
	for _, name := range slices.Backward(names) {
		flag.watches = append(flag.watches, p.env.Watch(name))
		value, isSet := p.env.Find(interp.String(name, pos), fallback, how)
		if p.release.Before("v0.9.0") && name != "" { // for which an empty one is not set
			text, _ := p.env.Find(interp.String(name, pos), interp.String("", pos), models.Reading{Pos: pos, Unlisted: true})
			value, isSet = m.Defer(symbolic.NonEmpty, value, fallback), m.Not(m.Equal(text, interp.String("", pos)))
		}
		fallback, flag.isSupplied, flag.isBad = value, m.Or(isSet, flag.isSupplied), m.Choose(isSet, p.refuses(flag.Flag, value), flag.isBad)
	}
	if len(flag.Choices) > 0 { // only the value that it ends up with has to be one of them
		flag.isBad = m.And(m.Not(p.given(flag.Flag, pos)), flag.isBad)
	}
	switch {
	case len(names) == 0 || slices.Contains(names, "") || flag.Type == knowledge.StringFlag:
		return fallback
	case flag.Type == knowledge.OtherFlag: // an empty one need not mean zero
		return m.Defer(symbolic.Unless, fallback, flag.isSupplied)
	}
	return m.Defer(symbolic.Unless, fallback, flag.isBad)
}

// isRunnable reports whether the arguments may end at the command.
func (c *kongCommand) isRunnable() bool {
	isListed := func(sub *kongCommand) bool { return !sub.tag.has("hidden") }
	return !slices.ContainsFunc(c.subcommands, isListed) || !c.parser.release.Before("v1.16.0") && c.parser.methodOf(c.place, "Run") != nil
}

// canBeSelected reports whether the command can be the last one that Parse enters.
func (c *kongCommand) canBeSelected() bool {
	hasDefault := slices.ContainsFunc(c.subcommands, func(sub *kongCommand) bool { return sub.tag.has("default") })
	return c.isRunnable() && (!hasDefault || c.tag.has("default"))
}
