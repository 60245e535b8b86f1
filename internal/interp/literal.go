package interp

import (
	"go/ast"
	"go/types"
	"strconv"
)

func (m *Machine) composite(lit *ast.CompositeLit) Value {
	typ := m.typeOf(lit)
	if typ == nil && lit.Type != nil {
		typ = m.typeOf(lit.Type)
	}
	// An element of a []*T may be written {…} for &T{…}.
	if lit.Type == nil && isPointer(typ) {
		p := m.allocate(m.compositeOf(lit, m.elem(typ)), m.elem(typ))
		m.host.Allocated(p, m.elem(typ))
		return p
	}
	return m.compositeOf(lit, typ)
}

func (m *Machine) compositeOf(lit *ast.CompositeLit, typ types.Type) Value {
	if len(lit.Elts) > maxElements {
		return m.unfollowedLiteral(lit)
	}
	switch shape := underlying(typ).(type) {
	case *types.Map:
		return m.mapLiteral(lit, shape)
	case *types.Slice, *types.Array:
		return m.sequenceLiteral(lit, typ)
	case *types.Struct:
		return m.structLiteral(lit, typ, shape)
	}
	return m.structLiteral(lit, typ, nil)
}

// unfollowedLiteral evaluates a literal whose elements are not kept.
func (m *Machine) unfollowedLiteral(lit *ast.CompositeLit) Value {
	for _, element := range lit.Elts {
		exprs := []ast.Expr{element}
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			exprs = []ast.Expr{keyed.Key, keyed.Value}
		}
		for _, expr := range exprs {
			v := m.eval(expr)
			m.host.Added(v, expr.Pos(), false)
			m.lose(m.Boxed(v, m.typeOf(expr)), lit.Pos())
		}
	}
	return &Unknown{Pos: lit.Pos(), NonNil: true}
}

// structLiteral evaluates a literal of a struct, or of an opaque type that looks like one. shape is nil for the latter.
func (m *Machine) structLiteral(lit *ast.CompositeLit, typ types.Type, shape *types.Struct) Value {
	s := &Struct{Literal: &Literal{lit.Pos(), typ}, rest: Zero{}, fields: make([]Field, len(lit.Elts))}
	exprs := make([]ast.Expr, len(lit.Elts))
	for i, element := range lit.Elts {
		exprs[i], s.fields[i].Pos = element, element.Pos()
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			exprs[i] = keyed.Value
			if key, ok := keyed.Key.(*ast.Ident); ok {
				s.fields[i].Name = key.Name
			}
		} else if shape != nil && shape.NumFields() == len(lit.Elts) {
			s.fields[i].Name = shape.Field(i).Name()
		}
		if s.fields[i].Name == "" {
			return m.unfollowedLiteral(lit)
		}
	}
	for i, v := range m.operands(exprs) {
		field := &s.fields[i]
		fieldType := m.fieldType(shape, field.Name)
		field.Value = m.assignable(v, m.typeOf(exprs[i]), fieldType)
		nameTarget(field.Value, Holder{Name: field.Name, IsField: true})
		if field.Name == "_" { // it cannot be read, and == passes over it
			field.Value = Zero{}
		}
		m.host.Assigned(Assignment{Field: *field, Previous: Zero{}, Type: typ, FieldType: fieldType, Results: m.frame.results})
	}
	m.host.Built(s)
	return s
}

func (m *Machine) fieldType(shape *types.Struct, name string) types.Type {
	if shape == nil {
		return nil
	}
	for field := range shape.Fields() {
		if field.Name() == name {
			return m.resolve(field.Type())
		}
	}
	return nil
}

// sequenceLiteral evaluates a literal of a slice or an array.
func (m *Machine) sequenceLiteral(lit *ast.CompositeLit, typ types.Type) Value {
	exprs := make([]ast.Expr, len(lit.Elts))
	indices := make([]int, len(lit.Elts))
	next, length := 0, 0
	for i, element := range lit.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			index, known := smallInt(m.eval(keyed.Key))
			if !known {
				return m.unfollowedLiteral(lit)
			}
			element, next = keyed.Value, index
		}
		exprs[i], indices[i] = element, next
		next++
		length = max(length, next)
	}
	elements := make([]Value, length)
	for i := range elements {
		elements[i] = Zero{}
	}
	for i, v := range m.operands(exprs) {
		m.host.Added(v, exprs[i].Pos(), false)
		elements[indices[i]] = m.assignable(v, m.typeOf(exprs[i]), m.elem(typ))
	}
	if _, isSlice := typ.Underlying().(*types.Slice); isSlice {
		return m.newSlice(elements, m.elem(typ), true)
	}
	array := &Struct{rest: Zero{}}
	for i, element := range elements {
		array.fields = append(array.fields, Field{Name: strconv.Itoa(i), Value: element})
	}
	return array
}

// smallInt returns v if it is a known index or length that is worth following.
func smallInt(v Value) (int, bool) {
	value, known := Constant(v)
	n, whole := value.Duration()
	return int(n), known && whole && 0 <= n && n <= maxElements
}

// nameTarget names an anonymous variable after the first thing that points to it.
func nameTarget(v Value, holder Holder) {
	if p, ok := v.(*Pointer); ok && p.cell.holder.Name == "" {
		p.cell.holder = holder
	}
}
