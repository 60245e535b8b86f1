package envstruct

import (
	"cmp"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// A variable is what a library makes of the tag of a field.
type variable struct {
	// names are tried in turn, and the first that is set counts. They may have a models.UnknownPart.
	names []string
	// fallback is the text of the default, or nil.
	fallback interp.Value
	empty    emptiness
	// parsedAs is the type as which the text is parsed, if that is not the field's.
	parsedAs symbolic.Type
	// mustBeSet and mustHaveText make the library refuse to go without the variable, or without any text.
	mustBeSet, mustHaveText bool
	// decodedByField is set if the field's type may parse the text itself.
	decodedByField bool
	// namesFile is set if the text is the name of a file with the value, and expands if it is a template.
	namesFile, expands bool
	keeps              keeping
	// allocates is set if a nil pointer is given something to point to even where there is no text.
	allocates bool
}

// An emptiness says what a variable that is set to "" does.
type emptiness uint8

const (
	emptyIsText emptiness = iota
	emptyIsUnset
	emptyLeavesField
)

// A keeping says when a field that is not zero stays as it is.
type keeping uint8

const (
	keepsNothing keeping = iota
	keepsOverDefault
	keepsAlways
)

// lookUp returns the first of the variables that is set, or fallback, and whether one is set.
func (f *filling) lookUp(v variable, reading models.Reading, fallback interp.Value) (value, isSet interp.Value) {
	value, isSet = fallback, interp.Bool(false)
	for _, name := range slices.Backward(v.names) {
		var found interp.Value
		value, found = f.Env.Find(interp.String(models.KnownName(name), reading.Pos), value, reading)
		isSet = f.M.Or(found, isSet)
	}
	return value, isSet
}

func (f *filling) reading(field models.Target, declared symbolic.Declaration) models.Reading {
	return models.Reading{Pos: field.Field.Pos(), Stack: f.Env.StackAt(f.call.Pos), Tagged: true, Declared: declared}
}

// text returns the text that the library has for a field, the condition that it uses
// that, and the condition that it refuses the field for want of any.
func (f *filling) text(v variable, reading models.Reading) (text, used, missing interp.Value) {
	m := f.M
	var fallback interp.Value = interp.String("", reading.Pos)
	if v.fallback != nil {
		fallback = v.fallback
	}
	reading.Unlisted = true
	text, isSet := f.lookUp(v, reading, fallback)
	defaultText, known := interp.Text(fallback)
	hasDefault := interp.Bool(known && defaultText != "")
	if v.empty == emptyIsUnset {
		text = m.Defer(symbolic.NonEmpty, text, fallback)
	}
	isEmpty := m.Equal(text, interp.String("", reading.Pos))
	switch v.empty {
	case emptyIsText:
		used = m.Or(hasDefault, isSet)
	case emptyIsUnset:
		used = m.Or(hasDefault, m.Not(isEmpty))
	case emptyLeavesField:
		used = m.Not(isEmpty)
	}
	return text, used, m.Or(m.And(interp.Bool(v.mustBeSet), m.Not(isSet)), m.And(interp.Bool(v.mustHaveText), isEmpty))
}

// set fills a field, or what it points to, from its variables.
func (f *filling) set(field models.Target, v variable) {
	m, pos := f.M, field.Field.Pos()
	held := m.Load(field.Address, f.call.Pos)
	plain, isPointer := field.Pointee(held)
	_, inView := held.(*interp.Pointer)
	isNil := isPointer && interp.NeverSet(held)
	if interp.ScalarType(plain.Type) == symbolic.NoType || isPointer && !isNil && !inView || isPointer && v.decodedByField {
		f.setOpaque(field, v)
		return
	}
	var isZero interp.Value = interp.Bool(isNil)
	if !isPointer {
		isZero = m.Equal(held, interp.Zero{})
	} else if !isNil {
		held = m.Load(plain.Address, f.call.Pos)
	}
	reached := f.isReached()
	value, used := f.value(plain, v, held, isZero)
	if v.decodedByField {
		field.Havoc(m, f.call) // for what its method does elsewhere
	}
	f.stores = append(f.stores, func(unlessRefused func(interp.Value) interp.Value) {
		if !isNil {
			m.Store(plain.Address, m.Choose(reached, unlessRefused(value), held), pos)
			return
		}
		if !v.allocates {
			reached = m.And(reached, unlessRefused(used))
		}
		m.Store(field.Address, m.Choose(reached, m.PointerTo(unlessRefused(value)), held), pos)
	})
}

// isReached returns the condition that the library gets to the next field. A test of its error settles that.
func (f *filling) isReached() interp.Value {
	m := f.M
	if refused, constant := interp.Constant(f.refused); !f.stopsAtError || constant && !refused.True() {
		return interp.Bool(true)
	}
	return m.Or(m.IsNil(f.err), m.Not(m.Defer(symbolic.Fails, f.refused)))
}

// value returns what the library leaves in a plain field that held something else, and the condition that it stores to it.
func (f *filling) value(field models.Target, v variable, held, isZero interp.Value) (value, used interp.Value) {
	m, pos, typ := f.M, field.Field.Pos(), cmp.Or(v.parsedAs, interp.ScalarType(field.Type))
	if v.keeps == keepsAlways {
		if zero, constant := interp.Constant(isZero); constant && !zero.True() {
			return held, interp.Bool(false)
		}
	}
	isExact := !f.converts && !v.decodedByField && !v.namesFile
	decode := func(text interp.Value) interp.Value { return models.DecodedBy(m, f.decoder, text, typ, pos) }

	fallback := held
	if v.fallback != nil {
		fallback = decode(v.fallback)
	}
	if v.keeps == keepsOverDefault {
		fallback = m.Choose(isZero, fallback, held)
	}
	reading := f.reading(field, models.Declare(typ, fallback))
	value, _ = f.lookUp(v, reading, fallback)
	switch v.empty {
	case emptyIsUnset:
		value = m.Defer(symbolic.NonEmpty, value, fallback)
	case emptyLeavesField:
		value = m.Defer(symbolic.NonEmpty, value, held)
	}

	text, used, missing := f.text(v, reading)
	unparsable := f.call.Nothing()
	if isExact {
		value, unparsable = decode(value), models.Refuses(m, f.decoder, text, typ)
	} else {
		value = m.Choose(used, &interp.Unknown{Kind: symbolic.FromConfig, Pos: pos, Prior: value}, held)
	}
	if v.expands {
		isTemplate := m.Compute(symbolic.Operator{Name: "strings.Contains"}, pos, text, interp.String("$", pos))
		value = m.Defer(symbolic.Unless, value, isTemplate)
		used, unparsable = m.Defer(symbolic.Unless, used, isTemplate), m.And(m.Not(isTemplate), unparsable)
	}
	refused := m.Or(missing, m.And(used, unparsable))
	if v.keeps == keepsAlways {
		value, refused = m.Choose(isZero, value, held), m.And(isZero, refused)
	}
	f.refuseIf(refused)
	return value, used
}

// setOpaque is set for a field whose value is not followed.
func (f *filling) setOpaque(field models.Target, v variable) {
	reading := f.reading(field, symbolic.Undeclared)
	f.lookUp(v, reading, interp.Zero{})
	_, used, missing := f.text(v, reading)
	if v.keeps != keepsNothing {
		missing = f.M.And(missing, f.call.Nothing())
	}
	f.refuseIf(f.M.Or(missing, f.M.And(used, f.call.Nothing())))
	field.Havoc(f.M, f.call)
}
