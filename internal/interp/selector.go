package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// maxEmbedding ends chains of embedded fields, which pointers can make circular.
const maxEmbedding = 6

// An operand is something whose field or method is selected: its address and its static type, which may be nil.
type operand struct {
	address Value
	typ     types.Type
}

func (m *Machine) selector(expr *ast.SelectorExpr) Value {
	if qualifier(m.frame.info, expr) != nil {
		return m.named(expr)
	}
	selection := m.frame.info.Selections[expr]
	switch {
	case selection == nil:
		return m.unresolvedMember(m.operand(expr.X), expr.Sel.Name, expr.Pos())
	case selection.Kind() == types.FieldVal:
		return m.load(m.selectedAddress(expr), expr.Pos())
	case selection.Kind() == types.MethodExpr:
		return m.methodExpression(m.typeOf(expr.X), selection.Obj())
	}
	return m.methodOf(m.operand(expr.X), selection.Obj().Pkg(), expr.Sel.Name, expr.Pos())
}

func (m *Machine) operand(expr ast.Expr) operand { return operand{m.address(expr), m.typeOf(expr)} }

// selectedAddress returns the address of a qualified variable or of a field, and nil for a method.
func (m *Machine) selectedAddress(expr *ast.SelectorExpr) Value {
	if qualifier(m.frame.info, expr) != nil {
		switch m.objectOf(expr).(type) {
		case nil, *types.Var:
			return m.variableAt(expr)
		}
		return nil
	}
	selection := m.frame.info.Selections[expr]
	switch {
	case selection == nil:
		return m.unresolvedField(m.operand(expr.X), expr.Sel.Name, expr.Pos())
	case selection.Kind() == types.FieldVal:
		return m.follow(m.operand(expr.X), selection.Index(), expr.Pos()).address
	}
	return nil
}

// follow goes from an operand through the fields with these indices.
func (m *Machine) follow(x operand, indices []int, pos token.Pos) operand {
	for _, i := range indices {
		if isPointer(x.typ) {
			x = operand{m.deref(m.load(x.address, pos)), m.elem(x.typ)}
		}
		fields, ok := underlying(x.typ).(*types.Struct)
		if !ok || i >= fields.NumFields() {
			return operand{m.pointee(&Unknown{Pos: pos}), nil}
		}
		x = operand{m.child(x.address, fields.Field(i).Name()), m.resolve(fields.Field(i).Type())}
	}
	return x
}

func (m *Machine) child(address Value, name string) Value {
	if p, ok := address.(*Pointer); ok {
		return p.child(name)
	}
	return m.each(address, func(alternative Value) Value {
		if p, ok := alternative.(*Pointer); ok {
			return p.child(name)
		}
		return m.child(m.deref(alternative), name)
	})
}

// libraryEmbeddings returns the paths to the library types that an own struct
// embeds. Any member that go/types cannot find is in one of those.
func (m *Machine) libraryEmbeddings(typ types.Type) [][]int {
	var paths [][]int
	var search func(typ types.Type, path []int)
	search = func(typ types.Type, path []int) {
		if isPointer(typ) {
			typ = m.elem(typ)
		}
		fields, ok := underlying(typ).(*types.Struct)
		if !ok || len(path) > maxEmbedding {
			return
		}
		for i := range fields.NumFields() {
			field, inner := fields.Field(i), slices.Concat(path, []int{i})
			switch {
			case !field.Embedded():
			case m.IsLibraryType(field.Type()) || isOpaque(m.resolve(field.Type())):
				paths = append(paths, inner)
			default:
				search(field.Type(), inner)
			}
		}
	}
	if !m.IsLibraryType(typ) {
		search(typ, nil)
	}
	return paths
}

// embedder narrows an operand to the embedded library value that must have an unresolved member.
// It reports false if there are several.
func (m *Machine) embedder(x operand, pos token.Pos) (operand, bool) {
	paths := m.libraryEmbeddings(x.typ)
	if len(paths) == 1 {
		return m.follow(x, paths[0], pos), true
	}
	return x, len(paths) == 0
}

// unresolvedField returns the address of a field that go/types does not know.
func (m *Machine) unresolvedField(x operand, name string, pos token.Pos) Value {
	x, sure := m.embedder(x, pos)
	if !sure {
		return m.pointee(&Unknown{Pos: pos, Name: name})
	}
	owner := x.address
	if !isConcrete(x.typ) || isPointer(x.typ) {
		// Without a type, the value shows whether it is a struct or points to one.
		owner = m.each(x.address, func(address Value) Value {
			switch held := m.Unbox(m.load(address, pos)); held.(type) {
			case *Struct:
			case Zero:
				if isPointer(x.typ) {
					return nil
				}
			default:
				return m.deref(held)
			}
			return address
		})
	}
	address := m.child(owner, name)
	// The field may be another name for one that has been set, through embedding. So it is not known to be zero.
	for _, alternative := range Alternatives(address) {
		if p, ok := alternative.(*Pointer); ok && NeverSet(m.peek(p)) {
			m.set(p.cell, m.with(p.cell.value, p.path, &Unknown{Pos: pos, Name: name, From: TypeSymbol(x.typ), Unshared: true}, token.NoPos))
		}
	}
	return address
}

// unresolvedMember reads a member that go/types does not know, and that is not called at once.
// It may be a method value, which would keep its receiver; the Host sees to that if it is ever called.
func (m *Machine) unresolvedMember(x operand, name string, pos token.Pos) Value {
	if object, ok := m.Unbox(m.load(x.address, pos)).(*Object); ok && object.Method != nil && object.fields == nil {
		return m.unresolvedMethod(x, name, pos)
	}
	return m.load(m.unresolvedField(x, name, pos), pos)
}

// unresolvedMethod returns a member that go/types does not know, and that is about to be called.
func (m *Machine) unresolvedMethod(x operand, name string, pos token.Pos) Value {
	x, sure := m.embedder(x, pos)
	if !sure {
		return m.libraryMethod(operand{m.PointerTo(&Unknown{Pos: pos}), nil}, nil, name, pos)
	}
	if !isConcrete(x.typ) {
		return m.dispatch(x, nil, name, pos)
	}
	return m.libraryMethod(x, nil, name, pos)
}

// EmbedsLibraryType reports whether an own type may have members that go/types does not know.
func (m *Machine) EmbedsLibraryType(typ types.Type) bool { return len(m.libraryEmbeddings(typ)) > 0 }
