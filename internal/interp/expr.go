package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// eval returns the value of an expression that has one.
func (m *Machine) eval(expr ast.Expr) Value { return m.Result(m.evalAll(expr), 0) }

// evalAll returns the value of an expression, or the results of a call.
func (m *Machine) evalAll(expr ast.Expr) Value {
	m.tick()
	if tv := m.frame.info.Types[expr]; tv.Value != nil {
		return m.constant(expr, tv)
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return m.evalAll(expr.X)
	case *ast.Ident:
		return m.named(expr)
	case *ast.SelectorExpr:
		return m.selector(expr)
	case *ast.StarExpr:
		return m.load(m.deref(m.eval(expr.X)), expr.Pos())
	case *ast.UnaryExpr:
		return m.unary(expr)
	case *ast.BinaryExpr:
		return m.binary(expr)
	case *ast.CallExpr:
		return m.evalCall(expr)
	case *ast.CompositeLit:
		return m.composite(expr)
	case *ast.FuncLit:
		return m.closure(expr)
	case *ast.TypeAssertExpr:
		return m.asserted(m.eval(expr.X), m.typeOf(expr.Type))
	case *ast.IndexExpr:
		return m.indexed(expr)
	case *ast.IndexListExpr:
		return m.eval(expr.X)
	case *ast.SliceExpr:
		return m.sliced(expr)
	}
	return &Unknown{Pos: expr.Pos()}
}

// operands evaluates expressions from left to right. Go does not say whether a
// variable is read before or after a call to its right, so both values count.
func (m *Machine) operands(exprs []ast.Expr) []Value {
	values := make([]Value, len(exprs))
	stores := make([]int, len(exprs))
	for i, expr := range exprs {
		values[i] = m.eval(expr)
		stores[i] = m.stores
	}
	for i, expr := range exprs {
		if _, unknown := values[i].(*Unknown); unknown || stores[i] == m.stores || !isPlainLoad(expr) {
			continue
		}
		if later := m.eval(expr); isPlain(later) && !isEarlyRead(later) || isReference(later) {
			values[i] = m.join(&Unknown{Pos: expr.Pos()}, values[i], later)
		}
	}
	return values
}

func isEarlyRead(v Value) bool {
	input, ok := v.(*Input)
	return ok && input.ReadEarly.IsValid()
}

func isReference(v Value) bool {
	switch v.(type) {
	case *Pointer, *Slice, *Map, *Box, *Struct:
		return true
	}
	return false
}

// isPlainLoad reports whether evaluating expr only reads variables.
func isPlainLoad(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.ParenExpr:
		return isPlainLoad(expr.X)
	case *ast.StarExpr:
		return isPlainLoad(expr.X)
	case *ast.SelectorExpr:
		return isPlainLoad(expr.X)
	case *ast.BinaryExpr:
		return isPlainLoad(expr.X) && isPlainLoad(expr.Y)
	case *ast.UnaryExpr:
		return expr.Op != token.ARROW && expr.Op != token.AND && isPlainLoad(expr.X)
	}
	return false
}

func (m *Machine) objectOf(expr ast.Expr) types.Object { return objectOf(m.frame.info, expr) }

// objectOf returns what a name or qualified name means, or nil.
func objectOf(info *types.Info, expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return info.ObjectOf(expr)
	case *ast.SelectorExpr:
		if qualifier(info, expr) != nil {
			return info.Uses[expr.Sel]
		}
	}
	return nil
}

// qualifier returns the package that a selector starts with, or nil.
func qualifier(info *types.Info, expr *ast.SelectorExpr) *types.Package {
	if id, ok := expr.X.(*ast.Ident); ok {
		if name, ok := info.Uses[id].(*types.PkgName); ok {
			return name.Imported()
		}
	}
	return nil
}

// named evaluates a name or a qualified name.
func (m *Machine) named(expr ast.Expr) Value {
	switch object := m.objectOf(expr).(type) {
	case *types.Nil:
		return Zero{}
	case *types.Func:
		return m.declared(object, expr)
	}
	return m.load(m.variableAt(expr), expr.Pos())
}

// variableAt returns the address of the variable that a name or qualified name means.
func (m *Machine) variableAt(expr ast.Expr) Value {
	object := m.objectOf(expr)
	if c := m.frame.locals[object]; c != nil {
		return &Pointer{cell: c}
	}
	if object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
		if decl := m.root.Program.DeclOf(object); decl == nil {
			return m.LibraryVariable(Symbol{object.Pkg().Path(), object.Name()})
		} else if decl.Kind == token.VAR {
			return m.packageVariable(object, decl)
		}
	}
	if selector, ok := expr.(*ast.SelectorExpr); ok && object == nil {
		if pkg := qualifier(m.frame.info, selector); m.frame.decl.File.Pkg.Imports[pkg.Path()] == nil {
			return m.LibraryVariable(Symbol{pkg.Path(), selector.Sel.Name})
		}
	}
	return m.pointee(&Unknown{Pos: expr.Pos()})
}

// LibraryVariable returns the address of a library's variable. Any other name of a library is taken for one that holds an unknown.
func (m *Machine) LibraryVariable(symbol Symbol) *Pointer {
	if m.symbols[symbol] == nil {
		c := &cell{value: m.host.Variable(symbol)}
		if c.value == nil {
			c.value, c.library = &Unknown{From: symbol, isSymbol: true}, &symbol
		}
		m.symbols[symbol] = &Pointer{cell: c}
	}
	return m.symbols[symbol]
}

// address returns the address of an expression, or of a copy if it has none.
func (m *Machine) address(expr ast.Expr) Value {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if _, isVariable := m.objectOf(expr).(*types.Var); isVariable {
			return m.variableAt(expr)
		}
	case *ast.SelectorExpr:
		if address := m.selectedAddress(expr); address != nil {
			return address
		}
	case *ast.StarExpr:
		return m.deref(m.eval(expr.X))
	case *ast.IndexExpr:
		if address := m.elementAddress(expr); address != nil {
			return address
		}
	}
	return m.allocate(m.eval(expr), m.typeOf(expr))
}

// addressOf is &expr.
func (m *Machine) addressOf(expr ast.Expr) Value {
	address := m.reference(m.address(expr))
	if _, fresh := ast.Unparen(expr).(*ast.CompositeLit); fresh {
		address.(*Pointer).cell.keepsFields = true
		m.host.Allocated(address.(*Pointer), m.typeOf(expr))
	}
	return address
}

// reference notes that an address becomes a value of the program, and returns it.
func (m *Machine) reference(address Value) Value {
	for _, alternative := range Alternatives(address) {
		if p, ok := alternative.(*Pointer); ok {
			p.cell.referenced = true
		}
	}
	return address
}

// hasCall reports whether evaluating expr may have an effect.
func hasCall(exprs ...ast.Expr) bool {
	return slices.ContainsFunc(exprs, func(expr ast.Expr) bool {
		for node := range ast.Preorder(expr) {
			if _, ok := node.(*ast.CallExpr); ok {
				return true
			}
		}
		return false
	})
}
