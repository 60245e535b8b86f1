package models

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// Values models the helpers that make pointers, errors, defaults and values that differ in each process.
type Values struct {
	M      *interp.Machine
	Tables *knowledge.Tables
}

// Call implements Model.
func (v Values) Call(call *Call) interp.Value {
	m := v.M
	switch call.Role {
	case knowledge.PointerTo:
		return m.PointerTo(call.Arg(0))
	case knowledge.Dereference:
		return m.If(m.IsNil(call.Arg(0)), call.Pos,
			func() interp.Value { return call.Arg(1) },
			func() interp.Value { return m.Load(call.Arg(0), call.Pos) })
	case knowledge.FirstNonZero:
		return v.firstNonZero(call)
	case knowledge.SuffixedIfGiven:
		if len(call.Args) == 1 && !call.Spread {
			return call.Arg(0)
		}
	case knowledge.NewError:
		if wraps(call) {
			keepErrors(m, call.Call)
		}
		return &interp.Unknown{Pos: call.Pos, NonNil: true}
	case knowledge.WrapError:
		keepErrors(m, call.Call)
		return m.Choose(m.IsNil(m.Boxed(call.Arg(0), call.ArgType(0))), interp.Zero{}, m.Failure())
	case knowledge.PerProcess:
		return &interp.Unknown{Kind: symbolic.PerProcess, Pos: call.Pos, From: interp.Symbol(call.Symbol)}
	}
	if u, ok := call.Recv.(*interp.Unknown); ok && u.Kind == symbolic.PerProcess && knowledge.KeepsDistinct(call.Symbol.Short()) {
		return &interp.Unknown{Kind: symbolic.PerProcess, Pos: u.Pos, From: u.From}
	}
	if defaulter, ok := v.Tables.Defaulters[call.Symbol]; ok {
		return v.fillDefaults(defaulter, call)
	}
	return nil
}

func (v Values) firstNonZero(call *Call) interp.Value {
	if call.Spread || len(call.Args) == 0 {
		return nil
	}
	result := call.Args[len(call.Args)-1]
	for _, arg := range slices.Backward(call.Args[:len(call.Args)-1]) {
		v.M.Tested = append(v.M.Tested, arg)
		result = v.M.OrIfZero(arg, result)
	}
	return result
}

func (v Values) fillDefaults(defaulter knowledge.Defaulter, call *Call) interp.Value {
	m := v.M
	target := call.Arg(0)
	switch {
	case call.Recv != nil:
		target = m.PointerTo(m.Content(call.Recv))
	case !defaulter.InPlace:
		target = m.PointerTo(m.Content(target))
	}
	for _, field := range defaulter.Fields {
		address := m.FieldAddress(target, field.Field)
		current := m.Load(address, token.NoPos)
		var fallback interp.Value = Constant(field.Value, call.Pos)
		switch {
		case field.Config:
			fallback = &interp.Unknown{Kind: symbolic.FromConfig, Pos: call.Pos, NonNil: true}
		case field.Pointer:
			fallback = m.PointerTo(fallback)
		}
		if !defaulter.Overrides {
			fallback = m.OrIfZero(current, fallback)
		}
		if fallback != current {
			m.Store(address, fallback, call.Pos)
		}
	}
	return interp.Tuple(m.Load(target, token.NoPos), call.Nothing())
}
