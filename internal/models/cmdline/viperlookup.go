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

// A lookup finds one key as viper does. The first of these that has it wins: Set, a flag
// that is given, the variable of AutomaticEnv, those of BindEnv, a file, SetDefault, and a flag's default.
type lookup struct {
	*viper
	*registry
	key string
	pos token.Pos
	// automatic is the condition that AutomaticEnv, if it is on, counts for the key.
	automatic interp.Value
}

// A question says what a lookup is to return.
type question struct {
	// found gives the answer for a value that is found, and missing is that for none.
	found   func(v interp.Value, typ symbolic.Type) interp.Value
	missing interp.Value
	// result is set if the answer is the value itself, as this type.
	result symbolic.Type
	// skipsFlagDefault is set if a flag counts only where it is given.
	skipsFlagDefault bool
}

func (v *viper) newLookup(r *registry, key string, pos token.Pos) *lookup {
	return &lookup{viper: v, registry: r, key: key, pos: pos, automatic: interp.Bool(true)}
}

// get models the getters that are named after a type.
func (v *viper) get(r *registry, call *models.Call) interp.Value {
	q := v.newLookup(r, keyOf(call.Arg(0)), call.Pos)
	typ, modelled := map[string]symbolic.Type{
		"GetString": symbolic.StringType, "GetBool": symbolic.BoolType, "GetDuration": symbolic.DurationType, "GetFloat64": symbolic.Float64Type,
		"GetInt": symbolic.Int64Type, "GetInt32": symbolic.Int32Type, "GetInt64": symbolic.Int64Type,
		"GetUint": symbolic.Uint64Type, "GetUint32": symbolic.Uint32Type, "GetUint64": symbolic.Uint64Type,
	}[call.Symbol.Short()]
	if !modelled {
		return q.doubted(q.value(symbolic.Cast, symbolic.StringType, interp.Zero{}), nil)
	}
	return q.value(symbolic.Cast, typ, &interp.Const{Pos: call.Pos})
}

// value returns the key's value as a decoder gives it, or missing if it has none.
func (q *lookup) value(decoder string, to symbolic.Type, missing interp.Value) interp.Value {
	isWhole := func(t symbolic.Type) bool { return t == symbolic.Int32Type || t == symbolic.Int64Type }
	return q.find(question{result: to, missing: missing, found: func(v interp.Value, from symbolic.Type) interp.Value {
		switch {
		case from == to, isWhole(from) && (to == symbolic.Int64Type || to == symbolic.DurationType):
			return v
		case from == symbolic.StringType:
			return models.DecodedBy(q.m, decoder, v, to, q.pos)
		case isWhole(from) && to == symbolic.Int32Type:
			return q.m.Compute(symbolic.Operator{Name: symbolic.Convert, Type: to}, q.pos, v)
		}
		return q.m.Compute(symbolic.Operator{Name: "unknown function"}, q.pos, v)
	}})
}

func (q *lookup) isSet() interp.Value {
	return q.find(question{
		found: func(interp.Value, symbolic.Type) interp.Value { return interp.Bool(true) }, missing: interp.Bool(false),
		skipsFlagDefault: !q.version.Before(knowledge.ViperIgnoresFlagDefaults),
	})
}

// find goes through the sources from the last to the first, so that each gets the answer without it as its fallback.
func (q *lookup) find(ask question) interp.Value {
	if q.key == anyKey {
		return q.doubted(nil, nil)
	}
	answer := ask.missing
	if !ask.skipsFlagDefault {
		answer = q.withFlag(answer, func(flag *Flag) interp.Value { return q.flagDefault(ask, flag) })
	}
	answer = q.stored(ask, defaultSlot, answer)
	declared := models.Declare(ask.result, answer)
	answer = q.unlessSet(fileSlot, "", answer)
	answer = q.boundVariables(ask, declared, answer)
	answer = q.automaticVariable(ask, declared, answer)
	rest := answer
	answer = q.withFlag(rest, func(flag *Flag) interp.Value { return q.givenFlag(ask, flag, rest) })
	answer = q.stored(ask, overrideSlot, answer)
	answer = q.unlessNested(answer)

	// Before func main, nothing but package initialisation can have set up the standard instance.
	mayBeCallers := q.registry == q.instances[q.standard] && !q.m.IsWholeProgram()
	if q.unsure || !q.isSetUp || mayBeCallers {
		answer = q.doubted(answer, nil)
	}
	return q.unlessSet(doubtSlot, "", answer)
}

// doubted returns a value that is not known, but may be answer. cause may be nil.
func (q *lookup) doubted(answer interp.Value, cause *interp.Unknown) interp.Value {
	doubt := &interp.Unknown{Kind: symbolic.FromConfig, Pos: q.pos, Prior: answer}
	if earlier, ok := answer.(*interp.Unknown); ok && earlier.Kind == symbolic.FromConfig {
		doubt.Prior, doubt.Missed = earlier.Prior, earlier.Missed
	}
	if cause != nil && cause.First() != nil {
		doubt.Missed = cause.Missed
	}
	return doubt
}

// each applies a function to each value that a slot may hold. Where that is not known, nor is the result.
func (q *lookup) each(kind slotKind, key string, apply func(interp.Value) interp.Value) interp.Value {
	var visit func(interp.Value) interp.Value
	visit = func(held interp.Value) interp.Value {
		switch held := held.(type) {
		case interp.Zero, *interp.Const, *interp.Box:
			return apply(held)
		case *interp.Unknown:
			if held.Prior != nil {
				return q.doubted(q.m.Each(held.Prior, visit), held)
			}
			return q.doubted(apply(interp.Zero{}), held)
		}
		return q.doubted(apply(interp.Zero{}), nil)
	}
	return q.m.Each(q.m.Load(q.address(kind, key), q.pos), visit)
}

// unlessSet returns answer, but not known where a slot is set.
func (q *lookup) unlessSet(kind slotKind, key string, answer interp.Value) interp.Value {
	return q.each(kind, key, func(held interp.Value) interp.Value {
		if interp.NeverSet(held) {
			return answer
		}
		return q.doubted(answer, nil)
	})
}

// unlessNested allows for keys above or below this one, which hide it or hold it in a map.
func (q *lookup) unlessNested(answer interp.Value) interp.Value {
	answer = q.unlessSet(parentSlot, q.key, answer)
	for parent, nested := parentOf(q.key); nested; parent, nested = parentOf(parent) {
		for _, kind := range []slotKind{overrideSlot, flagSlot, variablesSlot, defaultSlot} {
			answer = q.unlessSet(kind, parent, answer)
		}
	}
	return answer
}

func (q *lookup) stored(ask question, kind slotKind, rest interp.Value) interp.Value {
	return q.unlessSet(kind, anyKey, q.each(kind, q.key, func(held interp.Value) interp.Value {
		box, ok := held.(*interp.Box)
		if !ok {
			return rest
		}
		typ := interp.ScalarType(box.Type)
		if _, named := box.Type.(*types.Named); named && typ != symbolic.DurationType {
			typ = symbolic.NoType // releases differ on those
		}
		return ask.found(box.Value, typ)
	}))
}

// withFlag returns the result of apply for the key's flag, or rest where it has none.
func (q *lookup) withFlag(rest interp.Value, apply func(*Flag) interp.Value) interp.Value {
	return q.each(flagSlot, q.key, func(held interp.Value) interp.Value {
		if id, ok := held.(*interp.Const); ok {
			return apply(q.Flags[id.Int-1])
		}
		return q.unlessSet(flagSlot, anyKey, rest)
	})
}

func typeOfFlag(flag *Flag) symbolic.Type {
	return map[knowledge.FlagType]symbolic.Type{
		knowledge.BoolFlag: symbolic.BoolType, knowledge.StringFlag: symbolic.StringType,
		knowledge.IntFlag: symbolic.Int64Type, knowledge.DurationFlag: symbolic.DurationType,
	}[flag.Type]
}

// parsedInput returns what a flag's variable holds, if that is just the flag as it was parsed.
func (q *lookup) parsedInput(flag *Flag) (*interp.Input, bool) {
	input, ok := q.Line.value(flag, q.pos).(*interp.Input)
	changed, constant := interp.Constant(q.m.Load(flag.changed, q.pos))
	return input, ok && input.Flag == flag.ID && !input.Unparsed && flag.Shares == 0 && constant && !changed.True() && !q.Fed
}

func (q *lookup) flagDefault(ask question, flag *Flag) interp.Value {
	if input, ok := q.parsedInput(flag); ok {
		return ask.found(input.Fallback, typeOfFlag(flag))
	}
	return ask.found(q.Line.value(flag, q.pos), typeOfFlag(flag))
}

func (q *lookup) givenFlag(ask question, flag *Flag, rest interp.Value) interp.Value {
	_, isParsed := q.parsedInput(flag)
	if isParsed && ask.result != symbolic.NoType && ask.result == typeOfFlag(flag) {
		return flag.input(rest)
	}
	given := q.given(flag, q.pos)
	if !isParsed { // it may be on the command line, and yet not parsed by now
		given = q.m.And(given, &interp.Unknown{Pos: q.pos})
	}
	return q.m.Choose(given, ask.found(q.Line.value(flag, q.pos), typeOfFlag(flag)), rest)
}

func (q *lookup) boundVariables(ask question, declared symbolic.Declaration, rest interp.Value) interp.Value {
	return q.unlessSet(variablesSlot, anyKey, q.each(variablesSlot, q.key, func(held interp.Value) interp.Value {
		list, _ := interp.Text(held)
		answer := rest
		for _, name := range slices.Backward(listed(list)) {
			reading := q.bindings[[2]string{q.key, name}]
			reading.Declared = declared
			answer = q.variable(ask, name, reading, answer)
		}
		return answer
	}))
}

func (q *lookup) automaticVariable(ask question, declared symbolic.Declaration, rest interp.Value) interp.Value {
	m := q.m
	return q.each(automaticSlot, "", func(on interp.Value) interp.Value {
		if never, constant := interp.Constant(q.automatic); interp.NeverSet(on) || constant && !never.True() {
			return rest
		}
		reading := models.Reading{Pos: q.pos, Stack: m.Stack(), Declared: declared}
		answer := q.withName(q.key, func(name string) interp.Value { return q.variable(ask, name, reading, rest) })
		// The variable for a key above this one hides all the later sources.
		for parent, nested := parentOf(q.key); nested; parent, nested = parentOf(parent) {
			hides := q.withName(parent, func(name string) interp.Value {
				_, isSet := q.env.Find(q.replaced(name), interp.Zero{}, models.Reading{Pos: q.pos, Unlisted: true})
				return isSet
			})
			answer = models.UnlessRefused(m, answer, hides)
		}
		return m.Choose(q.automatic, answer, rest)
	})
}

// withName returns the result of apply for the name that viper makes up for a key's variable.
func (q *lookup) withName(key string, apply func(string) interp.Value) interp.Value {
	return q.m.Each(q.m.Load(q.address(prefixSlot, ""), q.pos), func(held interp.Value) interp.Value {
		if prefix := models.NamePart(held); prefix != "" {
			return apply(strings.ToUpper(prefix + "_" + key))
		}
		return apply(strings.ToUpper(key))
	})
}

// replaced returns the name of the variable that is really read for a name.
func (q *lookup) replaced(name string) interp.Value {
	return q.each(replacerSlot, "", func(held interp.Value) interp.Value {
		pairs, _ := interp.Text(held)
		return interp.String(models.KnownName(strings.NewReplacer(listed(pairs)...).Replace(name)), q.pos)
	})
}

// variable returns the answer for a variable, or rest where viper takes that not to be set.
func (q *lookup) variable(ask question, name string, reading models.Reading, rest interp.Value) interp.Value {
	m := q.m
	return q.each(allowsEmptySlot, "", func(held interp.Value) interp.Value {
		allowsEmpty, _ := interp.Constant(held)
		if ask.result != symbolic.NoType { // this form keeps the variable as the value's origin
			text, _ := q.env.Find(q.replaced(name), rest, reading)
			if !allowsEmpty.True() {
				text = m.Defer(symbolic.NonEmpty, text, rest)
			}
			return ask.found(text, symbolic.StringType)
		}
		reading.Unlisted = true
		text, isSet := q.env.Find(q.replaced(name), interp.String("", q.pos), reading)
		if !allowsEmpty.True() {
			isSet = m.Not(m.Equal(text, interp.String("", q.pos)))
		}
		return m.Choose(isSet, ask.found(text, symbolic.StringType), rest)
	})
}
