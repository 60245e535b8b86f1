package interp

import (
	"go/token"
	"go/types"
)

// assert returns v.(typ), and the condition under which the assertion holds.
func (m *Machine) assert(v Value, typ types.Type, pos token.Pos) (value, ok Value) {
	ok = m.test(v, func(alternative Value) Value {
		if box, isBox := alternative.(*Box); isBox {
			if holds, known := m.hasType(box.Type, typ); known {
				return Bool(holds)
			}
		}
		if NeverSet(alternative) {
			return Bool(false)
		}
		return Derived(pos, alternative)
	})
	return m.asserted(v, typ), ok
}

// asserted returns the value of v.(typ) on the paths where that does not fail.
func (m *Machine) asserted(v Value, typ types.Type) Value {
	return m.each(v, func(alternative Value) Value {
		switch alternative := alternative.(type) {
		case Zero:
			return nil
		case *Box:
			if holds, known := m.hasType(alternative.Type, typ); known && !holds {
				return nil
			}
			if isConcrete(typ) {
				return alternative.Value
			}
		case *Unknown:
			// Whatever library handed it back says nothing about what it is.
			u := &Unknown{Kind: alternative.Kind, Pos: alternative.Pos, Inputs: []Value{alternative}, Missed: alternative.Missed}
			if alternative.Prior != nil {
				u.Prior = m.asserted(alternative.Prior, typ)
			}
			return u
		}
		return alternative
	})
}

// hasType reports whether a value of type dynamic satisfies an assertion of typ, if that can be told.
func (m *Machine) hasType(dynamic, typ types.Type) (holds, known bool) {
	if dynamic == nil || typ == nil || isTypeParam(typ) {
		return false, false
	}
	if iface, ok := typ.Underlying().(*types.Interface); ok {
		return m.implements(dynamic, typ, iface)
	}
	if !IsExact(dynamic) || !IsExact(typ) {
		return false, false
	}
	identical := types.Identical(dynamic, typ)
	// An opaque type may be an interface, or an alias of the other.
	return identical, identical || !isOpaque(typ) && !isOpaque(dynamic) && (!m.IsLibraryType(typ) || !m.IsLibraryType(dynamic))
}

func (m *Machine) implements(dynamic, typ types.Type, iface *types.Interface) (holds, known bool) {
	complete := !m.IsLibraryType(typ)
	for embedded := range iface.EmbeddedTypes() {
		complete = complete && Named(embedded) != nil && !m.IsLibraryType(embedded) && embedded.Underlying().(*types.Interface).NumEmbeddeds() == 0
	}
	methods := types.NewMethodSet(dynamic)
	for wanted := range iface.Methods() {
		if methods.Lookup(wanted.Pkg(), wanted.Name()) == nil {
			return false, !m.IsLibraryType(dynamic) && len(m.libraryEmbeddings(dynamic)) == 0
		}
	}
	return true, complete && types.Implements(dynamic, iface)
}

// equal returns the condition under which x == y. Both have one type.
func (m *Machine) equal(x, y Value, pos token.Pos) Value {
	if isPlain(x) && isPlain(y) && (!isAmongConstants(x) || !isAmongConstants(y)) || leaves(x)*leaves(y) > maxChoices {
		return m.compare(x, y, pos)
	}
	return m.test(x, func(a Value) Value {
		return m.test(y, func(b Value) Value { return m.equalAlternatives(a, b, pos) })
	})
}

// Equal returns the condition under which two values of one type are equal.
func (m *Machine) Equal(x, y Value) Value { return m.equal(x, y, token.NoPos) }

func isAmongConstants(v Value) bool {
	if choice, ok := v.(*Choice); ok {
		return isAmongConstants(choice.Then) && isAmongConstants(choice.Else)
	}
	_, constant := Constant(v)
	return constant
}

func (m *Machine) equalAlternatives(a, b Value, pos token.Pos) Value {
	if isPlain(a) && isPlain(b) {
		return m.compare(a, b, pos)
	}
	if sa, sb, ok := asStructs(a, b); ok && NeverSet(sa.rest) && NeverSet(sb.rest) {
		var all Value = Bool(true)
		m.zip(sa, sb, func(_ string, x, y Value) Value {
			all = m.And(all, m.equal(x, y, pos))
			return x
		})
		return all
	}
	switch a := a.(type) {
	case Zero:
		if _, isStruct := b.(*Struct); !isStruct {
			return m.IsNil(b)
		}
	case *Box:
		if b, ok := b.(*Box); ok {
			if identical, known := m.hasType(a.Type, b.Type); known && identical {
				return m.equal(a.Value, b.Value, pos)
			} else if known {
				return Bool(false)
			}
		}
	case *Pointer:
		// Pointers to different variables of no size may or may not be equal.
		if b, ok := b.(*Pointer); ok && (same(a, b) || !NeverSet(m.peek(a)) || !NeverSet(m.peek(b))) {
			return Bool(same(a, b))
		}
	case *Object:
		if a == b {
			return Bool(true)
		}
	}
	if _, isStruct := a.(*Struct); NeverSet(b) && !isStruct {
		return m.IsNil(a)
	}
	return Derived(pos, a, b)
}
