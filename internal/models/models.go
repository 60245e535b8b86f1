// Package models says what the general-purpose libraries do, in the terms of package interp.
//
// A [Model] handles the calls of one library or family, and keeps its own state
// for one run of an entry point. Those here cover the environment, contexts and
// signals, package sync, text, and small helpers such as ptr.To. Package cmdline
// has the flag libraries, envstruct those that fill a struct from the environment,
// and election/libs the election libraries.
//
// A call that no model takes goes to [Opaque], which assumes the worst that the
// tables of package knowledge allow. So a model is only ever needed for
// precision, and may decline any call that it cannot get exactly right.
//
// State that depends on the path, such as whether a sync.Once has run, must live
// in the machine's memory, where branches undo and merge it.
package models

import (
	"go/token"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Call is a call into a library, with its callee as the tables name it.
type Call struct {
	*interp.Call
	Symbol knowledge.Symbol
	Role   knowledge.Role
}

// NewCall looks the callee up in the tables.
func NewCall(tables *knowledge.Tables, call *interp.Call) *Call {
	symbol := tables.Resolve(call.Callee.Pkg, call.Callee.Name)
	return &Call{Call: call, Symbol: symbol, Role: tables.Roles[symbol]}
}

// Operand returns an argument, or the receiver for knowledge.Receiver.
func (c *Call) Operand(i int) interp.Value {
	if i == knowledge.Receiver && c.Recv != nil {
		return c.Recv
	}
	return c.Arg(i)
}

// Nothing returns the result of a call whose result is not known, or that has none.
func (c *Call) Nothing() interp.Value { return &interp.Unknown{Pos: c.Pos} }

// A Model handles some library calls.
type Model interface {
	// Call returns the result, or nil to leave the call to another model.
	Call(*Call) interp.Value
}

// Constant returns a constant from the tables as if it were written at pos.
func Constant(l knowledge.Literal, pos token.Pos) *interp.Const {
	switch {
	case l.Text != "":
		return interp.String(l.Text, pos)
	case l.Duration != 0:
		return &interp.Const{Scalar: symbolic.Duration(l.Duration), Pos: pos}
	case l.True:
		return &interp.Const{Scalar: symbolic.Bool(true), Pos: pos}
	}
	return &interp.Const{Pos: pos}
}

// ArgumentsOf returns the arguments with which a library function was called, if v is its result.
func ArgumentsOf(v interp.Value, function knowledge.Symbol) ([]interp.Value, bool) {
	result, ok := v.(*interp.Unknown)
	if !ok || result.From != interp.Symbol(function) || result.IsSymbol() || result.Name != "" || result.First() != nil {
		return nil, false
	}
	return result.Inputs, true
}

// computed returns an unknown function of some plain values, whose origins are then its own.
func computed(m *interp.Machine, pos token.Pos, args ...interp.Value) interp.Value {
	return m.Compute(symbolic.Operator{Name: "unknown function"}, pos, args...)
}
