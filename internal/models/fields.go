package models

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
)

// This file serves the models of libraries that fill a struct by reflection.

// maxNesting bounds how deep such a struct is followed. Its type may be recursive.
const maxNesting = 8

// A Target is a variable that a library fills, or a field of one.
type Target struct {
	Address interp.Value
	Type    types.Type
	// Field and Tag are set if it is a field, or what one points to.
	Field *types.Var
	Tag   reflect.StructTag

	depth int
}

// EachTarget calls fill with what an argument points to, whatever its static type. It
// lets the argument escape where that is not an own struct.
func EachTarget(m *interp.Machine, call *Call, arg interp.Value, typ types.Type, fill func(Target)) {
	m.Split(m.Boxed(arg, typ), call.Pos, func(alternative interp.Value) interp.Value {
		if box, ok := alternative.(*interp.Box); ok && box.Type != nil {
			if target, isPointer := (Target{Type: box.Type}).Pointee(box.Value); isPointer && target.IsOwnStruct(m) {
				fill(target)
				return nil
			}
		}
		m.Escape(alternative, EscapeToDecoder(call))
		return nil
	})
}

// EscapeToDecoder says what a library may do with a value that it fills in a way that is not modelled.
func EscapeToDecoder(call *Call) *interp.Escape {
	how := EscapeTo(call.Symbol, call)
	how.Kind, how.Briefly, how.Decodes = symbolic.FromConfig, true, true
	return how
}

// Havoc allows for the call leaving anything in the target.
func (t Target) Havoc(m *interp.Machine, call *Call) {
	m.Escape(m.Boxed(t.Address, types.NewPointer(t.Type)), EscapeToDecoder(call))
}

// Pointee returns what a target of a pointer type points to, if it holds this address.
func (t Target) Pointee(address interp.Value) (Target, bool) {
	pointer, ok := t.Type.Underlying().(*types.Pointer)
	if ok {
		t.Address, t.Type = address, types.Unalias(pointer.Elem())
	}
	return t, ok
}

// IsOwnStruct reports whether the target is a struct of which every field and tag is in view.
func (t Target) IsOwnStruct(m *interp.Machine) bool {
	shape, ok := t.Type.Underlying().(*types.Struct)
	if !ok || t.depth > maxNesting || m.IsLibraryType(t.Type) {
		return false
	}
	// An own type can be defined as a library's, whose outline is partial.
	if _, named := t.Type.(*types.Named); named {
		return shape.NumFields() > 0 && m.IsOwn(shape.Field(0))
	}
	return true
}

// Fields returns the fields of an own struct.
func (t Target) Fields(m *interp.Machine) []Target {
	shape := t.Type.Underlying().(*types.Struct)
	fields := make([]Target, shape.NumFields())
	for i := range fields {
		field := shape.Field(i)
		fields[i] = Target{m.FieldAddress(t.Address, field.Name()), types.Unalias(field.Type()), field, reflect.StructTag(shape.Tag(i)), t.depth + 1}
	}
	return fields
}

// MayHaveMethod reports whether the target may have a method of one of these names.
func (t Target) MayHaveMethod(m *interp.Machine, names ...string) bool {
	if interp.ScalarType(t.Type) == symbolic.DurationType {
		return false
	}
	for method := range types.NewMethodSet(types.NewPointer(t.Type)).Methods() {
		if slices.Contains(names, method.Obj().Name()) {
			return true
		}
	}
	return hidesMethods(m, t.Type, 0)
}

// hidesMethods reports whether a type is or embeds one whose methods are not all in view.
func hidesMethods(m *interp.Machine, typ types.Type, depth int) bool {
	if m.IsLibraryType(typ) || typ.Underlying() == types.Typ[types.Invalid] || depth > maxNesting {
		return true
	}
	if named := interp.Named(typ); named != nil {
		typ = named
	}
	if shape, ok := typ.Underlying().(*types.Struct); ok {
		for field := range shape.Fields() {
			if field.Embedded() && hidesMethods(m, field.Type(), depth+1) {
				return true
			}
		}
	}
	return false
}
