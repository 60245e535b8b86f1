package envstruct

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// caarlos models one call of github.com/caarlos0/env.
type caarlos struct {
	*filling
	rules knowledge.EnvRules

	// These are its Options.
	prefix                         string
	nameTag, prefixTag, defaultTag string
	requiresAll, namesByField      bool
	keepsValues                    bool

	// toUnset lists the variables that it unsets. It has copied the environment by then.
	toUnset []string
}

func (f *filling) caarlos() interp.Value {
	m, call := f.M, f.call
	c := &caarlos{filling: f, rules: knowledge.EnvRulesOf(call.Symbol.Pkg, f.version)}
	f.decoder, f.stopsAtError = symbolic.DecodeDecimal, c.rules.StopsAtError
	walk := func(target models.Target) {
		c.walk(target, c.prefix)
		for _, name := range c.toUnset {
			f.Env.Unset(models.KnownName(name), call.Pos)
		}
	}
	if !strings.HasPrefix(call.Symbol.Name, "ParseAs") {
		if c.configure(call.Args[min(1, len(call.Args)):]) {
			f.fillArgument(0, walk)
		} else {
			f.giveUpCall()
		}
		return f.err
	}
	result := models.Target{Address: m.PointerTo(interp.Zero{}), Type: m.ResultType(call.Call, 0)}
	if !c.configure(call.Args) || result.Type == nil || !result.IsOwnStruct(m) {
		f.giveUpCall()
		return interp.Tuple(&interp.Unknown{Kind: symbolic.FromConfig, Pos: call.Pos, Unshared: true}, f.err)
	}
	f.fill(result, walk)
	return interp.Tuple(m.Load(result.Address, call.Pos), f.err)
}

// configure reads the arguments after the struct. It reports false if they are not known, or replace the environment.
func (c *caarlos) configure(args []interp.Value) bool {
	if c.call.Symbol.Name == "ParseWithFuncs" && len(args) > 0 {
		c.converts = !interp.NeverSet(args[0])
		c.offer(args[0])
		args = args[1:]
	}
	if len(args) > 1 || c.call.Spread {
		return false
	}
	options := &optionReader{m: c.M, options: interp.Zero{}}
	if len(args) == 1 {
		options.options = args[0]
	}
	c.nameTag = cmp.Or(options.constant("TagName").Text(), "env")
	c.prefixTag = cmp.Or(options.constant("PrefixTagName").Text(), "envPrefix")
	c.defaultTag = cmp.Or(options.constant("DefaultValueTagName").Text(), "envDefault")
	c.requiresAll, c.namesByField = options.constant("RequiredIfNoDef").True(), options.constant("UseFieldNameByDefault").True()
	c.keepsValues = options.constant("SetDefaultsForZeroValuesOnly").True()
	c.prefix, c.converts = models.NamePart(options.value("Prefix")), c.converts || options.isSet("FuncMap")
	if options.unknown || options.isSet("Environment") {
		return false
	}
	c.offer(options.options)
	return true
}

func (c *caarlos) walk(target models.Target, prefix string) {
	for _, field := range target.Fields(c.M) {
		if field.Field.Exported() {
			c.field(field, prefix)
		}
	}
}

func (c *caarlos) field(field models.Target, prefix string) {
	m := c.M
	innerPrefix := prefix
	if c.rules.Prefixes {
		innerPrefix += field.Tag.Get(c.prefixTag)
	}
	// A pointer to a struct, and a struct whose type has no name, are entered whatever their tags say.
	held := m.Load(field.Address, c.call.Pos)
	pointee, isPointer := field.Pointee(held)
	isPlain := interp.ScalarType(pointee.Type) != symbolic.NoType
	if isPointer && !interp.NeverSet(held) && (!isPlain || !c.rules.ResetsPointers) {
		c.refuseIf(m.And(interp.Bool(isPlain), m.Not(m.IsNil(held)))) // it takes that for a struct too
		c.walkPointer(field, innerPrefix, false)
		return
	}
	if _, unnamed := field.Type.(*types.Struct); unnamed && c.rules.Nests && field.IsOwnStruct(m) {
		c.walk(field, innerPrefix)
		return
	}

	name, rest, _ := strings.Cut(field.Tag.Get(c.nameTag), ",")
	options := strings.Split(rest, ",")
	for _, option := range options {
		if !slices.Contains(c.rules.Options, option) {
			c.giveUp(field)
			c.refuseIf(interp.Bool(true))
			return
		}
	}
	if slices.Contains(options, "-") || name == "-" && slices.Contains(c.rules.Options, "-") {
		return
	}
	if name == "" && c.namesByField {
		name = nameOfField(field.Field.Name(), c.rules.KeepsAcronyms)
	}
	v := c.variable(pointee, prefix, name, options)
	hasText := name != "" || v.fallback != nil
	c.refuseIf(interp.Bool(v.mustHaveText && !hasText))
	v.allocates = slices.Contains(options, "init") && (!isPlain || c.rules.InitsAnyPointer) || c.rules.AllocatesStructs && !isPlain
	switch {
	case isPointer && v.allocates && !hasText:
		c.walkPointer(field, innerPrefix, true)
	case isPointer && hasText && !c.rules.SetsPointers:
		if isPlain && !v.decodedByField && !c.converts {
			_, used, _ := c.text(v, c.reading(field, symbolic.Undeclared))
			c.refuseIf(used)
		}
		c.setOpaque(field, v)
	case field.IsOwnStruct(m) && (!hasText || !v.decodedByField && !c.converts):
		// The library has no parser for it, so it refuses any text.
		_, used, missing := c.text(v, c.reading(field, symbolic.Undeclared))
		if c.refuseIf(m.Or(used, missing)); c.rules.Nests {
			c.walk(field, innerPrefix)
		}
	case hasText:
		c.set(field, v)
	case !isPlain && !isPointer && mayHoldStructs(field.Type):
		c.giveUp(field)
	}
}

func (c *caarlos) walkPointer(field models.Target, prefix string, allocate bool) {
	if inner, ok := c.enter(field, allocate); ok {
		c.walk(inner, prefix)
	} else {
		c.giveUp(field)
	}
}

// mayHoldStructs reports whether the library may find tags of its own within a field that has none.
func mayHoldStructs(typ types.Type) bool {
	switch typ.Underlying().(type) {
	case *types.Map, *types.Signature, *types.Chan, *types.Interface:
		return false
	}
	return true
}

func (c *caarlos) variable(field models.Target, prefix, name string, options []string) variable {
	v := variable{
		parsedAs:       parsedType(field.Type),
		empty:          emptyLeavesField,
		mustHaveText:   slices.Contains(options, "notEmpty"),
		decodedByField: field.MayHaveMethod(c.M, "UnmarshalText"),
		namesFile:      slices.Contains(options, "file"),
		expands:        slices.Contains(options, "expand") || c.rules.ExpandTag && strings.EqualFold(field.Tag.Get("envExpand"), "true"),
	}
	if c.rules.EmptyIsUnset {
		v.empty = emptyIsUnset
	}
	if c.keepsValues {
		v.keeps = keepsAlways
	}
	fallback, hasDefault := field.Tag.Lookup(c.defaultTag)
	if fallback != "" {
		v.fallback = interp.String(fallback, field.Field.Pos())
	}
	if v.expands && strings.Contains(fallback, "$") {
		v.fallback = &interp.Unknown{Kind: symbolic.FromConfig, Pos: field.Field.Pos()}
	}
	if name == "" {
		return v
	}
	v.names = []string{prefix + name}
	v.mustBeSet = (c.requiresAll || slices.Contains(options, "required")) && (!hasDefault || c.rules.RequiresDespiteDefault)
	if slices.Contains(options, "unset") {
		c.toUnset = append(c.toUnset, prefix+name)
	}
	return v
}

// parsedType returns the type as which the library parses a field's text. It gives int and uint 32 bits.
func parsedType(typ types.Type) symbolic.Type {
	switch typ.Underlying() {
	case types.Typ[types.Int]:
		return symbolic.Int32Type
	case types.Typ[types.Uint]:
		return symbolic.Uint32Type
	}
	return interp.ScalarType(typ)
}

// nameOfField returns the name that UseFieldNameByDefault gives a field's variable.
func nameOfField(field string, keepsAcronyms bool) string {
	var name strings.Builder
	for i, r := range field {
		var startsWord bool
		switch {
		case i == 0:
		case !keepsAcronyms: // a digit starts a word too
			startsWord = r != '_' && field[i-1] != '_' && r == unicode.ToUpper(r)
		case r == '_':
			continue
		case unicode.IsUpper(r) && i+1 < len(field):
			startsWord = unicode.IsLower(rune(field[i-1])) || unicode.IsLower(rune(field[i+1]))
		}
		if r > unicode.MaxASCII {
			return models.UnknownPart
		}
		if startsWord {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToUpper(r))
	}
	return name.String()
}
