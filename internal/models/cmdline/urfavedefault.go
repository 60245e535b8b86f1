package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// An urfaveDefault is what a flag holds if it is not given.
type urfaveDefault struct {
	// value is text if it comes from a variable. isSet is the condition that a source has supplied it.
	value, isSet interp.Value
	// variables holds a Watch of each variable that was read.
	variables []func() bool
}

// defaultOf looks a flag's sources up.
func (u *urfave) defaultOf(flag *urfaveFlag, spec urfaveSpec) urfaveDefault {
	m := u.m
	d := urfaveDefault{value: spec.value, isSet: interp.Bool(false)}
	// A default that is taken from the flag's own variable was read before anything was parsed.
	for early, ok := d.value.(*interp.Input); ok && early.Unparsed; early, ok = d.value.(*interp.Input) {
		d.value = early.Fallback
	}
	if spec.isFilled {
		d.value, d.isSet = &interp.Unknown{Kind: symbolic.FromConfig, Pos: flag.At, Prior: d.value}, &interp.Unknown{Pos: flag.At}
	}
	declared := d
	for _, source := range slices.Backward(spec.sources) {
		if source.key == nil {
			d.value, d.isSet = &interp.Unknown{Kind: symbolic.FromConfig, Pos: source.pos, Prior: d.value}, m.Or(d.isSet, &interp.Unknown{Pos: source.pos})
			continue
		}
		found := u.env.LookUp(source.key, d.value, source.pos)
		value, isFound := m.Result(found, 0), m.Result(found, 1)
		if empty := u.whenEmpty(flag, declared, d); empty.value != nil {
			isFound = m.And(isFound, m.Or(m.Not(m.Equal(value, interp.String("", source.pos))), empty.isSet))
			if flag.release.isV2() { // it tries no other source
				d.isSet = m.And(d.isSet, m.Not(m.Result(found, 1)))
			}
			value = m.Defer(symbolic.NonEmpty, value, empty.value)
		}
		name, _ := interp.Text(source.key)
		d = urfaveDefault{value, m.Or(isFound, d.isSet), append(d.variables, u.env.Watch(name))}
	}
	return d
}

// whenEmpty says what a flag gets from an empty variable; its value is nil if that is the empty text.
// declared is what it gets without any source, and next what it gets from the sources after this one.
func (u *urfave) whenEmpty(flag *urfaveFlag, declared, next urfaveDefault) urfaveDefault {
	m, release := u.m, flag.release
	off := &interp.Const{Scalar: symbolic.Bool(false), Pos: flag.At}
	switch kind := valueKind(flag.kind); {
	case kind == "Bool" && release.isV2():
		counts := release.since(knowledge.Urfave2EmptyIsFalse)
		return urfaveDefault{value: u.either(counts, off, declared.value), isSet: counts}
	case kind == "Bool":
		return urfaveDefault{value: off, isSet: interp.Bool(true)}
	case kind == "String", release.isV1():
		return urfaveDefault{}
	case release.isV2():
		return urfaveDefault{value: declared.value, isSet: declared.isSet}
	}
	skips := release.since(knowledge.Urfave3SkipsEmptySources)
	return urfaveDefault{value: u.either(skips, next.value, declared.value), isSet: m.Not(skips)}
}

// either is Choose for a condition that may be open for good, and so makes an unknown where that matters.
func (u *urfave) either(cond, then, otherwise interp.Value) interp.Value {
	x, xKnown := interp.Constant(then)
	y, yKnown := interp.Constant(otherwise)
	bothOff := xKnown && yKnown && x.IsZero() && y.IsZero()
	if holds, _ := interp.Constant(cond); holds.True() || then == otherwise || bothOff {
		return then
	}
	return &interp.Unknown{}
}

// currentDefault is defaultOf for a flag that v is or points to. It reads nothing again that cannot have changed since the literal.
func (u *urfave) currentDefault(flag *urfaveFlag, v interp.Value) urfaveDefault {
	spec := flag.spec
	if v != nil {
		spec = u.specOf(flag, v)
	}
	if spec.equal(flag.spec) && !anyChanged(flag.early.variables) {
		return flag.early
	}
	return u.defaultOf(flag, spec)
}

// scalarType returns the type to which the flag parses text, or NoType if that is not modelled.
func (f *urfaveFlag) scalarType() symbolic.Type {
	if f.Type == knowledge.OtherFlag {
		return symbolic.NoType
	}
	return map[string]symbolic.Type{
		"Bool": symbolic.BoolType, "String": symbolic.StringType, "Duration": symbolic.DurationType,
		"Int": symbolic.Int64Type, "Int32": symbolic.Int32Type, "Int64": symbolic.Int64Type,
		"Uint": symbolic.Uint64Type, "Uint32": symbolic.Uint32Type, "Uint64": symbolic.Uint64Type,
	}[valueKind(f.kind)]
}

// decoded returns a default as a value of the flag's type.
func (u *urfave) decoded(flag *urfaveFlag, d urfaveDefault, pos token.Pos) interp.Value {
	switch typ := flag.scalarType(); typ {
	case symbolic.NoType:
		return interp.Derived(pos, d.value)
	case symbolic.StringType:
		return d.value
	default:
		return u.m.Compute(symbolic.Operator{Name: symbolic.DecodeLiteral, Type: typ}, pos, d.value)
	}
}

// isMalformed returns the condition that a source has a value which the flag cannot parse.
func (u *urfave) isMalformed(flag *urfaveFlag, d urfaveDefault) interp.Value {
	m, pos := u.m, flag.At
	switch typ := flag.scalarType(); {
	case typ == symbolic.StringType, flag.kind == "StringSlice":
		return interp.Bool(false)
	case typ == symbolic.NoType:
		return m.And(d.isSet, &interp.Unknown{Pos: pos})
	}
	refuses := m.Compute(symbolic.Operator{Name: symbolic.Refuses, Type: flag.scalarType()}, pos, interp.String(symbolic.DecodeLiteral, pos), d.value)
	if flag.release.isV3() { // some releases trim it first
		isTrim := m.Equal(m.Compute(symbolic.Operator{Name: "strings.TrimSpace"}, pos, d.value), d.value)
		refuses = m.And(refuses, m.Or(isTrim, &interp.Unknown{Pos: pos}))
	}
	return m.And(d.isSet, refuses)
}
