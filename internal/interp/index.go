package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/lelint/lelint/internal/symbolic"
)

// indexed evaluates x[i], which may also instantiate a generic function.
func (m *Machine) indexed(expr *ast.IndexExpr) Value {
	if m.frame.info.Types[expr.Index].IsType() {
		return m.eval(expr.X)
	}
	if m.isMap(expr.X) {
		value, _ := m.lookUp(expr)
		return value
	}
	operands := []ast.Expr{expr.X, expr.Index}
	if shape, ok := underlying(m.typeOf(expr.X)).(*types.Basic); ok && shape.Kind() != types.Invalid {
		return Derived(expr.Pos(), m.operands(operands)...) // a byte of a string
	}
	if _, isArray := m.arrayLength(m.typeOf(expr.X)); isArray {
		return m.load(m.elementAddress(expr), expr.Pos())
	}
	values := m.operands(operands)
	if u, ok := values[0].(*Unknown); ok && u.isSymbol && m.typeOf(expr.Index) == nil {
		return u // a library's generic function, with a type that is not known
	}
	if _, known := smallInt(values[1]); !known {
		if s, ok := m.asSlice(values[0]); ok {
			return m.anyElement(s, values[1], expr.Pos())
		}
	}
	return m.load(m.sliceElement(values[0], values[1], expr.Pos()), expr.Pos())
}

// anyElement reads an element whose index is not known.
func (m *Machine) anyElement(s *Slice, index Value, pos token.Pos) Value {
	inputs := []Value{index}
	for _, e := range s.elements {
		v := m.read(e.at, pos)
		if !isPlain(v) {
			m.lose(v, pos)
		}
		inputs = append(inputs, v)
	}
	return Derived(pos, inputs...)
}

// arrayLength returns the length of an array, or of one that typ points to.
func (m *Machine) arrayLength(typ types.Type) (int, bool) {
	if isPointer(typ) {
		typ = m.elem(typ)
	}
	array, ok := underlying(typ).(*types.Array)
	if !ok {
		return 0, false
	}
	return int(array.Len()), true
}

// arrayAddress returns the address of the array that expr is or points to.
func (m *Machine) arrayAddress(expr ast.Expr) Value {
	if isPointer(m.typeOf(expr)) {
		return m.deref(m.eval(expr))
	}
	return m.address(expr)
}

// elementAddress returns &x[i], or nil if x is a map, a string or a generic function.
func (m *Machine) elementAddress(expr *ast.IndexExpr) Value {
	if m.frame.info.Types[expr.Index].IsType() || m.isMap(expr.X) || ScalarType(m.typeOf(expr.X)) != symbolic.NoType {
		return nil
	}
	if _, isArray := m.arrayLength(m.typeOf(expr.X)); !isArray {
		values := m.operands([]ast.Expr{expr.X, expr.Index})
		return m.sliceElement(values[0], values[1], expr.Pos())
	}
	array := m.arrayAddress(expr.X)
	return m.each(m.eval(expr.Index), func(index Value) Value {
		if i, known := smallInt(index); known {
			return m.child(array, strconv.Itoa(i))
		}
		return m.unfollowedElement(m.reference(array), index, expr.Pos())
	})
}

func (m *Machine) sliceElement(container, index Value, pos token.Pos) Value {
	s, inView := m.asSlice(container)
	if i, known := smallInt(index); inView && known {
		budget := maxSearch
		if address := m.nth(s.elements, i, &budget); address != nil && budget >= 0 {
			return address
		}
	}
	return m.unfollowedElement(container, index, pos)
}

// unfollowedElement gives up on a container, and returns an address whose content is unknown.
func (m *Machine) unfollowedElement(container, index Value, pos token.Pos) Value {
	if !isPlain(container) {
		m.loseInto(container, container, pos)
	}
	address := Derived(pos, container, index)
	address.isElement = true
	return m.pointee(address)
}

// sliced evaluates x[low:high:max].
func (m *Machine) sliced(expr *ast.SliceExpr) Value {
	var whole Value
	if length, isArray := m.arrayLength(m.typeOf(expr.X)); isArray {
		whole = m.arrayAsSlice(m.reference(m.arrayAddress(expr.X)), length, expr.Pos())
	} else {
		whole = m.Unbox(m.eval(expr.X))
	}
	bound := func(index ast.Expr, otherwise Value) Value {
		if index == nil {
			return otherwise
		}
		return m.eval(index)
	}
	low, high := bound(expr.Low, Zero{}), bound(expr.High, m.lengthOf(whole, m.typeOf(expr.X), expr.Pos()))
	limit := bound(expr.Max, &Unknown{})
	if ScalarType(m.typeOf(expr.X)) == symbolic.StringType {
		if _, known := Text(whole); known {
			return m.Compute(symbolic.Operator{Name: symbolic.Slice}, expr.Pos(), whole, low, high)
		}
		return Derived(expr.Pos(), whole, low, high)
	}
	s, inView := m.asSlice(whole)
	from, fromKnown := smallInt(low)
	to, toKnown := smallInt(high)
	if !inView || !s.isExact() || !fromKnown || !toKnown || from > to || to > len(s.elements) {
		if !isPlain(whole) {
			m.lose(whole, expr.Pos())
		}
		return Derived(expr.Pos(), whole, low, high)
	}
	capacity, limited := smallInt(limit)
	full := limited && capacity == to || s.full && to == len(s.elements)
	return &Slice{elements: s.elements[from:to:to], absent: s.absent, arrays: s.arrays, full: full, isNil: s.isNil}
}

// Element takes apart an element whole[index] of something whose elements are not in view.
func Element(v Value) (whole Value, index int, ok bool) {
	element, ok := v.(*Unknown)
	if !ok || !element.isElement {
		return nil, 0, false
	}
	index, ok = smallInt(element.Inputs[1])
	return element.Inputs[0], index, ok
}

// Tail takes apart a slice whole[from:] of something whose elements are not in view.
func Tail(v Value) (whole Value, from int, ok bool) {
	slice, ok := v.(*Unknown)
	if !ok || len(slice.Inputs) != 3 {
		return nil, 0, false
	}
	whole = slice.Inputs[0]
	from, ok = smallInt(slice.Inputs[1])
	length, isOp := slice.Inputs[2].(*Op)
	return whole, from, ok && isOp && length.Name == symbolic.Len && length.Args[0] == whole
}

func (m *Machine) arrayAsSlice(address Value, length int, pos token.Pos) Value {
	array, ok := address.(*Pointer)
	if !ok || length > maxElements {
		m.lose(address, pos)
		return &Unknown{Pos: pos}
	}
	elements := make([]element, length)
	for i := range elements {
		elements[i].at = array.child(strconv.Itoa(i))
	}
	return m.sliceOver(elements, true)
}
