package cmdline

import (
	"go/types"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// This file says what go-flags makes of one field.

// describeOption returns the flag for a field, and how it takes its value.
func (p *goParsing) describeOption(option goOption) (symbolic.Flag, grammar.GoFlagsOption) {
	tags := option.tags
	data := symbolic.Flag{
		Name: models.KnownName(p.longName(option)), Short: tags.get("short"), ShortOnly: !tags.has("long"), Choices: tags["choice"],
		Usage: tags.get("description"), Required: tags.isOn("required"), Deprecated: tags.isOn("hidden"), Library: knowledge.GoFlags,
	}
	if data.ShortOnly {
		data.Name = data.Short
	}
	plain, isFollowed := p.scalarOf(option)
	if isFollowed {
		data.Type, data.Decoder = p.flagType(plain.Type)
	}
	element := elementOf(option.Type)
	basic, _ := element.(*types.Basic)
	signature, isFunc := element.(*types.Signature)
	parsesItself := plain.MayHaveMethod(p.m, "UnmarshalFlag")
	isBool := isFunc && signature.Params().Len() == 0 || basic != nil && basic.Kind() == types.Bool
	rules := grammar.GoFlagsOption{
		IsBool:      isBool && !parsesItself,
		IsSigned:    basic != nil && basic.Info()&types.IsNumeric != 0 && basic.Info()&types.IsUnsigned == 0,
		Validates:   plain.MayHaveMethod(p.m, "IsValidValue"),
		KeepsQuotes: tags.get("unquote") == "false",
	}
	rules.TakesAnything = takesAnyText(option.Type) && !isFollowed || rules.IsBool && !isFollowed && !isFunc
	switch {
	case basic != nil && basic.Kind() == types.Invalid, isBool && parsesItself && p.m.IsLibraryType(plain.Type):
		data.Arity = symbolic.UnknownArity
	case rules.IsBool:
		data.Arity, data.Implied = symbolic.Switch, "true"
	case tags.isOn("optional") && len(tags["optional-value"]) == 1:
		data.Arity, data.Implied = symbolic.Switch, tags.get("optional-value")
	case tags.isOn("optional"):
		data.Arity, data.Implied = symbolic.Switch, symbolic.HiddenArg
	}
	return data, rules
}

// elementOf returns the underlying type of what is behind any lists and pointers.
func elementOf(typ types.Type) types.Type {
	for range maxNesting {
		switch outer := typ.Underlying().(type) {
		case *types.Slice:
			typ = outer.Elem()
		case *types.Pointer:
			typ = outer.Elem()
		}
	}
	return typ.Underlying()
}

// flagType returns the type of the flag for a plain field, and its decoder if it needs one.
func (p *goParsing) flagType(typ types.Type) (knowledge.FlagType, symbolic.Operator) {
	switch scalar := interp.ScalarType(typ); scalar {
	case symbolic.BoolType:
		return knowledge.BoolFlag, symbolic.Operator{}
	case symbolic.StringType:
		return knowledge.StringFlag, symbolic.Operator{}
	case symbolic.DurationType:
		return knowledge.DurationFlag, symbolic.Operator{}
	case symbolic.Float32Type, symbolic.Float64Type:
		return knowledge.OtherFlag, symbolic.Operator{Name: p.decoder(), Type: scalar}
	default:
		return knowledge.IntFlag, symbolic.Operator{Name: p.decoder(), Type: scalar}
	}
}

func (g *goFlags) decoder() string {
	switch version := g.version(); {
	case version.Before("v1.6.0"):
		return symbolic.DecodeDecimal
	case version.AtLeast("v1.6.1"):
		return symbolic.DecodeLiteral
	}
	return symbolic.Decode
}

// fillOption gives a field its value: that of its flag, which may be nil, or else of its variable, or else
// of its default. With none of them it keeps its own. It returns the condition that it has one of them.
func (p *goParsing) fillOption(option goOption, flag *Flag, data symbolic.Flag) (isSet interp.Value) {
	m, pos := p.m, option.Field.Pos()
	var isGiven interp.Value = interp.Bool(false)
	if flag != nil {
		isGiven = p.given(flag, pos)
	}
	if p.isPreset {
		isGiven = m.Or(isGiven, p.call.Nothing())
	}
	text, hasText := p.textFor(option)
	bad := m.And(hasText, p.refuses(option, data, text))
	p.malformed, isSet = m.Or(p.malformed, m.And(m.Not(isGiven), bad)), m.Or(isGiven, hasText)

	plain, isFollowed := p.scalarOf(option)
	_, isPointer := option.Pointee(nil)
	held := p.followed(m.Load(option.Address, p.call.Pos), pos)
	if !isFollowed || isPointer && !interp.NeverSet(held) {
		p.variableOr(option, interp.Zero{}, symbolic.Undeclared) // which lists it
		if isFollowed {
			option.Havoc(m, p.call)
		}
		if flag != nil {
			flag.Observed = true
		}
		return isSet
	}
	value := p.defaultOf(option, plain, held)
	if p.version().Before("v1.5.0") { // later releases fail instead
		value = unless(m, value, bad)
	}
	if p.isPreset {
		value = fromFile(value, p.call.Pos)
	}
	switch {
	case isPointer && flag != nil:
		m.Store(option.Address, m.Choose(isSet, p.newVariable(flag, value), held), pos)
	case isPointer:
		m.Store(option.Address, m.Choose(isSet, m.PointerTo(value), held), pos)
	case flag != nil:
		p.bind(flag, option.Address, value)
	default:
		m.Store(option.Address, value, pos)
	}
	return isSet
}

// variableOr returns what an option's variable holds, or fallback if it has none or that is not set.
func (p *goParsing) variableOr(option goOption, fallback interp.Value, declared symbolic.Declaration) interp.Value {
	if !option.tags.has("env") {
		return fallback
	}
	reading := models.Reading{Pos: option.Field.Pos(), Stack: p.env.StackAt(p.call.Pos), Tagged: true, Declared: declared}
	value, _ := p.env.Find(p.variableName(option), fallback, reading)
	return value
}

func (p *goParsing) variableName(option goOption) interp.Value {
	return interp.String(models.KnownName(p.qualified(option.tags.get("env"), option.group, "EnvNamespace")), option.Field.Pos())
}

// textFor returns the text of an option's variable or default, and the condition that it has either. An empty variable counts.
func (p *goParsing) textFor(option goOption) (text, hasText interp.Value) {
	pos := option.Field.Pos()
	text, hasText = interp.String(option.tags.get("default"), pos), interp.Bool(len(option.tags["default"]) > 0)
	if !option.tags.has("env") {
		return text, hasText
	}
	text, isSet := p.env.Find(p.variableName(option), text, models.Reading{Pos: pos, Unlisted: true})
	return text, p.m.Or(hasText, isSet)
}

// isSplit returns the condition that some text is split into several values, of which a plain field gets the last.
func (p *goParsing) isSplit(option goOption, text interp.Value) interp.Value {
	if !option.tags.has("env-delim") {
		return interp.Bool(false)
	}
	pos := option.Field.Pos()
	return p.m.Compute(symbolic.Operator{Name: "strings.Contains"}, pos, text, interp.String(option.tags.get("env-delim"), pos))
}

// defaultOf returns what a plain field that held something gets where its flag is not given.
func (p *goParsing) defaultOf(option goOption, plain models.Target, held interp.Value) interp.Value {
	m, pos, typ := p.m, option.Field.Pos(), interp.ScalarType(plain.Type)
	if len(option.tags["default"]) > 0 {
		held = models.DecodedBy(m, p.decoder(), interp.String(option.tags.get("default"), pos), typ, pos)
	}
	if !option.tags.has("env") {
		return held
	}
	value := p.variableOr(option, held, models.Declare(typ, held))
	if typ == symbolic.BoolType { // an empty variable turns it on
		value = m.Defer(symbolic.NonEmpty, value, interp.Bool(true))
	}
	text, _ := p.textFor(option)
	return unless(m, models.DecodedBy(m, p.decoder(), value, typ, pos), p.isSplit(option, text))
}

// refuses returns the condition that some text is no value for an option.
func (p *goParsing) refuses(option goOption, data symbolic.Flag, text interp.Value) interp.Value {
	m, pos := p.m, option.Field.Pos()
	var bad interp.Value = interp.Bool(len(data.Choices) > 0)
	for _, choice := range data.Choices {
		bad = m.And(bad, m.Not(m.Equal(text, interp.String(choice, pos))))
	}
	plain, isFollowed := p.scalarOf(option)
	switch {
	case takesAnyText(option.Type) && len(data.Choices) == 0:
		return bad
	case !isFollowed:
		return p.call.Nothing()
	}
	malformed := models.Refuses(m, p.decoder(), text, interp.ScalarType(plain.Type))
	if data.Type == knowledge.BoolFlag {
		malformed = m.And(m.Not(m.Equal(text, interp.String("", pos))), malformed)
	}
	return m.Choose(p.isSplit(option, text), p.call.Nothing(), m.Or(bad, malformed))
}
