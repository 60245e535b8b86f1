package models

import (
	"go/token"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
)

// Decoded returns text from outside the program as a value of typ, where all libraries agree on that. It keeps the origins of text.
func Decoded(m *interp.Machine, text interp.Value, typ symbolic.Type, pos token.Pos) interp.Value {
	return DecodedBy(m, symbolic.Decode, text, typ, pos)
}

// DecodedBy is Decoded for one of the decoders of package symbolic.
func DecodedBy(m *interp.Machine, decoder string, text interp.Value, typ symbolic.Type, pos token.Pos) interp.Value {
	switch typ {
	case symbolic.NoType:
		return fromElsewhere(text, pos)
	case symbolic.StringType:
		return text
	}
	return m.Compute(symbolic.Operator{Name: decoder, Type: typ}, pos, text)
}

// Refuses returns the condition that a decoder fails on some text.
func Refuses(m *interp.Machine, decoder string, text interp.Value, typ symbolic.Type) interp.Value {
	if typ == symbolic.StringType {
		return interp.Bool(false)
	}
	return m.Compute(symbolic.Operator{Name: symbolic.Refuses, Type: typ}, token.NoPos, interp.String(decoder, token.NoPos), text)
}

// UnlessRefused returns v, but not known for a deployment that surely makes a library refuse its environment.
func UnlessRefused(m *interp.Machine, v, refused interp.Value) interp.Value {
	if never, constant := interp.Constant(refused); constant && !never.True() {
		return v
	}
	return m.Each(v, func(alternative interp.Value) interp.Value {
		if _, unknown := alternative.(*interp.Unknown); unknown {
			return alternative
		}
		return m.Defer(symbolic.Unless, alternative, m.Defer(symbolic.Fails, refused))
	})
}
