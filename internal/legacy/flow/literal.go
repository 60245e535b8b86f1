package flow

import (
	"go/ast"
	"go/token"
	"slices"
)

func (m *Machine) composite(lit *ast.CompositeLit, typ typeRef) Value {
	underlying := m.resolve(typ).underlying
	switch shape := underlying.expr.(type) {
	case *ast.ArrayType:
		return m.collection(lit, typeRef{expr: shape.Elt, file: underlying.file}, true)
	case *ast.MapType:
		return m.collection(lit, typeRef{expr: shape.Value, file: underlying.file}, false)
	}
	fields := m.structFields(typ)
	s := &Struct{Literal: lit, typ: typ, rest: &Zero{typ: typ}, size: 1}
	for i, element := range lit.Elts {
		field := Field{Pos: element.Pos()}
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			element = keyed.Value
			if key, ok := keyed.Key.(*ast.Ident); ok {
				field.Name = key.Name
			}
		} else if i < len(fields) {
			field.Name = fields[i].name
		} else if listed := m.Tables.Structs[m.resolve(typ).lib]; len(listed) == 1 && len(lit.Elts) == 1 {
			field.Name = listed[0]
		}
		if field.Name == "" {
			return m.collection(lit, typeRef{}, true) // a slice or map type of a library
		}
		field.Value = m.typed(m.element(element, typeRef{}), m.fieldType(typ, field.Name))
		if s.size+size(field.Value) > maxAggregate {
			field.Value = m.derived(field.Pos, field.Value)
		}
		nameTarget(field.Value, field.Name)
		m.assigned(Assignment{Field: field, Previous: s.rest, typ: typ})
		s.fields = append(s.fields, field)
		s.size += size(field.Value)
	}
	return m.libraryLiteral(s)
}

// collection evaluates a slice or map literal. Only a slice without indices keeps its elements.
func (m *Machine) collection(lit *ast.CompositeLit, elementType typeRef, ordered bool) Value {
	items := make([]Value, len(lit.Elts))
	for i, element := range lit.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			element, ordered = keyed.Value, false
		}
		items[i] = m.element(element, elementType)
	}
	if ordered {
		return newList(m.boxed(items))
	}
	m.escape(&list{items: items}, escapeRule{own: true, pos: lit.Pos()})
	return &Unknown{Pos: lit.Pos(), inputs: items, nonNil: true}
}

// element evaluates an element of a literal, which may leave out its own type.
func (m *Machine) element(expr ast.Expr, typ typeRef) Value {
	lit, ok := expr.(*ast.CompositeLit)
	if !ok || lit.Type != nil {
		return m.eval(expr)
	}
	if star, ok := typ.expr.(*ast.StarExpr); ok {
		return m.PointerTo(m.composite(lit, typeRef{expr: star.X, file: typ.file}))
	}
	return m.composite(lit, typ)
}

// boxed gives each struct a variable of its own, which all copies of a slice share.
func (m *Machine) boxed(items []Value) []Value {
	boxed := slices.Clone(items)
	for i, item := range items {
		if _, ok := item.(*Struct); ok {
			boxed[i] = &pointer{cell: m.newCell(item), element: true}
		}
	}
	return boxed
}

// unboxed returns the value of an item of a list.
func (m *Machine) unboxed(item Value, pos token.Pos) Value {
	if p, ok := item.(*pointer); ok && p.element {
		return m.load(p, pos)
	}
	return item
}
