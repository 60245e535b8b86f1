package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/legacy/program"
)

// A binding is a local name, linked to those that it may shadow.
type binding struct {
	name  string
	cell  *cell
	outer *binding
}

func (m *Machine) local(name string) *cell {
	for b := m.frame.scope; b != nil; b = b.outer {
		if b.name == name {
			return b.cell
		}
	}
	return nil
}

func (m *Machine) bind(name string, v Value, typ typeRef) {
	c := m.newCell(m.typed(v, typ))
	c.name, c.typ = name, typ
	nameTarget(v, name)
	m.frame.scope = &binding{name, c, m.frame.scope}
}

func (m *Machine) typeRef(expr ast.Expr) typeRef {
	if id, ok := expr.(*ast.Ident); ok {
		if c := m.local(id.Name); c != nil {
			if local, ok := c.value.(*typeName); ok {
				return local.typ
			}
		}
	}
	if expr == nil {
		return typeRef{}
	}
	return typeRef{expr: expr, file: m.frame.file}
}

// eval returns the value of an expression that has one result.
func (m *Machine) eval(expr ast.Expr) Value { return item(m.evalAll(expr), 0) }

// item returns one of several results.
func item(v Value, i int) Value {
	switch v := v.(type) {
	case *tuple:
		if i < len(v.items) {
			return v.items[i]
		}
		return &Unknown{}
	case *Choice:
		then, otherwise := item(v.Then, i), item(v.Else, i)
		if then == v.Then && otherwise == v.Else {
			return v
		}
		return &Choice{v.Cond, then, otherwise, size(then) + size(otherwise) + 1}
	case *Unknown:
		if i > 0 {
			return &Unknown{Pos: v.Pos, From: v.From, Cut: v.Cut, inputs: v.inputs}
		}
	}
	if i > 0 {
		return &Unknown{}
	}
	return v
}

func (m *Machine) evalAll(expr ast.Expr) Value {
	m.tick()
	switch expr := expr.(type) {
	case *ast.BasicLit:
		if val := constant.MakeFromLiteral(expr.Value, expr.Kind, 0); val.Kind() != constant.Unknown && expr.Kind != token.CHAR {
			return &Const{Scalar: Scalar{val: val}, Pos: expr.Pos()}
		}
	case *ast.ParenExpr:
		return m.evalAll(expr.X)
	case *ast.Ident:
		return m.named(expr)
	case *ast.SelectorExpr:
		return m.selector(expr, false)
	case *ast.StarExpr:
		operand := m.eval(expr.X)
		if _, isType := operand.(*typeName); isType {
			return &typeName{m.typeRef(expr)}
		}
		return m.load(operand, expr.Pos())
	case *ast.UnaryExpr:
		return m.unary(expr)
	case *ast.BinaryExpr:
		return m.binary(expr)
	case *ast.CallExpr:
		return m.evalCall(expr)
	case *ast.CompositeLit:
		return m.composite(expr, m.typeRef(expr.Type))
	case *ast.FuncLit:
		fn := &Func{literal: expr, file: m.frame.file, scope: m.frame.scope}
		m.closures = append(m.closures, fn)
		return fn
	case *ast.TypeAssertExpr:
		return Tuple(m.typed(m.eval(expr.X), m.typeRef(expr.Type)), &Unknown{Pos: expr.Pos()})
	case *ast.IndexExpr:
		return m.unboxed(m.index(expr), expr.Pos())
	case *ast.IndexListExpr:
		return m.eval(expr.X)
	case *ast.SliceExpr:
		whole := m.eval(expr.X)
		if _, ok := whole.(*list); ok {
			m.escape(whole, escapeRule{own: true, pos: expr.Pos()})
		}
		return m.derived(expr.Pos(), whole)
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.InterfaceType, *ast.StructType:
		return &typeName{m.typeRef(expr)}
	case nil:
		return &Unknown{}
	}
	return &Unknown{Pos: expr.Pos()}
}

// derived returns an unknown that is computed from other values.
func (m *Machine) derived(pos token.Pos, inputs ...Value) *Unknown {
	u := &Unknown{Pos: pos, inputs: inputs}
	for _, input := range inputs {
		if from, ok := input.(*Unknown); ok {
			u.Cut = u.Cut || from.Cut
		}
	}
	return u
}

// named evaluates a name or a qualified name.
func (m *Machine) named(expr ast.Expr) Value {
	id, plain := expr.(*ast.Ident)
	if plain {
		if c := m.local(id.Name); c != nil {
			return m.load(&pointer{cell: c}, id.Pos())
		}
	}
	decl, lib := Resolve(m.Tables, m.frame.file, expr)
	switch {
	case decl != nil && decl.Kind == token.VAR:
		return m.load(m.declared(decl), expr.Pos())
	case decl != nil:
		return m.declared(decl)
	case lib.Name != "":
		return m.librarySymbol(lib, expr.Pos())
	case plain:
		return m.universal(id)
	}
	return &Unknown{Pos: expr.Pos()}
}

func (m *Machine) universal(id *ast.Ident) Value {
	switch object := types.Universe.Lookup(id.Name).(type) {
	case *types.Nil:
		return &Zero{}
	case *types.Const:
		if id.Name != "iota" {
			return &Const{Scalar: Scalar{val: object.Val()}, Pos: id.Pos()}
		}
	case *types.TypeName:
		return &typeName{m.typeRef(id)}
	case *types.Builtin:
		return Native(func(call *Call) Value { return m.builtin(id.Name, call) })
	}
	return &Unknown{Pos: id.Pos()}
}

// qualified reports whether the selector names something in an imported package.
func (m *Machine) qualified(expr *ast.SelectorExpr) bool {
	id, ok := expr.X.(*ast.Ident)
	if !ok || m.local(id.Name) != nil {
		return false
	}
	_, imported := m.frame.file.Imported(id.Name)
	return imported
}

func (m *Machine) selector(expr *ast.SelectorExpr, called bool) Value {
	if m.qualified(expr) {
		return m.named(expr)
	}
	return m.selection(m.address(expr.X), expr.Sel.Name, called, expr.Pos())
}

// address returns the address of an expression, or of a copy if it has none.
func (m *Machine) address(expr ast.Expr) Value {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if c := m.local(expr.Name); c != nil {
			return &pointer{cell: c}
		}
	case *ast.SelectorExpr:
		if !m.qualified(expr) {
			return m.fieldAddress(m.address(expr.X), expr.Sel.Name)
		}
	case *ast.StarExpr:
		return m.eval(expr.X)
	case *ast.IndexExpr:
		item := m.index(expr)
		if p, ok := item.(*pointer); ok && p.element {
			return &pointer{cell: p.cell}
		}
		return m.PointerTo(item)
	default:
		return m.PointerTo(m.eval(expr))
	}
	if decl, _ := Resolve(m.Tables, m.frame.file, ast.Unparen(expr)); decl != nil && decl.Kind == token.VAR {
		return m.declared(decl)
	}
	return m.PointerTo(m.eval(expr))
}

func (m *Machine) unary(expr *ast.UnaryExpr) Value {
	switch expr.Op {
	case token.AND:
		address := m.address(expr.X)
		m.commandAt(address)
		return address
	case token.NOT:
		return m.Not(m.eval(expr.X))
	case token.SUB, token.ADD:
		return m.Compute(expr.Op.String(), integer(0, expr.Pos()), m.eval(expr.X))
	case token.ARROW:
		m.wait(m.eval(expr.X), expr.Pos())
		return &Unknown{Pos: expr.Pos()}
	}
	return m.derived(expr.Pos(), m.eval(expr.X))
}

func (m *Machine) binary(expr *ast.BinaryExpr) Value {
	x := m.eval(expr.X)
	if expr.Op == token.LAND || expr.Op == token.LOR {
		if holds, known := m.decided(x); known && holds == (expr.Op == token.LOR) {
			return Bool(holds)
		}
		return m.logical(expr.Op.String(), x, m.eval(expr.Y))
	}
	y := m.eval(expr.Y)
	if isName(expr.X, "nil") {
		x = y
	} else if !isName(expr.Y, "nil") {
		return m.operate(expr.Op, x, y, expr)
	}
	if expr.Op == token.NEQ {
		return m.Not(m.isNil(x))
	}
	return m.isNil(x)
}

func isName(expr ast.Expr, name string) bool {
	id, ok := expr.(*ast.Ident)
	return ok && id.Name == name
}

func (m *Machine) index(expr *ast.IndexExpr) Value {
	container := m.eval(expr.X)
	switch generic := container.(type) {
	case *Func, *typeName:
		return container
	case *Unknown:
		if generic.isSymbol && m.Tables.Knows(generic.From) {
			return container
		}
	}
	key := m.eval(expr.Index)
	if elements, ok := container.(*list); ok {
		s, known := constantOf(key)
		if i, ok := s.Duration(); known && ok && i >= 0 && int(i) < len(elements.items) {
			return elements.items[i]
		}
	}
	// The element may be changed or called with nothing to show which it was.
	if _, ok := container.(*list); ok {
		m.escape(container, escapeRule{own: true, pos: expr.Pos()})
	}
	return m.derived(expr.Pos(), container, key)
}

// LastName returns the name that an operand ends in, such as B in *a.B or a.B().
func LastName(expr ast.Expr) string {
	if call, ok := ast.Unparen(expr).(*ast.CallExpr); ok {
		return LastName(call.Fun)
	}
	return program.TypeName(expr)
}
