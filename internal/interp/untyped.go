package interp

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/lelint/lelint/internal/reach"
)

// allowForUntyped allows for the values of a map literal that go/types passes
// over, because their keys have no type. Nothing says what their names mean.
func (m *Machine) allowForUntyped(lit *ast.CompositeLit) {
	shares := reach.HoldsReferences(m.elem(m.typeOf(lit)))
	for _, element := range lit.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok && m.typeOf(keyed.Key) == nil && (shares || !m.onlyReads(keyed.Value)) {
			m.loseNamed(keyed.Value)
		}
	}
}

// loseNamed lets the local variables escape that an expression without types may name.
func (m *Machine) loseNamed(expr ast.Expr) {
	named := map[string]bool{}
	for node := range ast.Preorder(expr) {
		if id, ok := node.(*ast.Ident); ok {
			named[id.Name] = true
		}
	}
	byPosition := func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) }
	for _, object := range slices.SortedFunc(maps.Keys(m.frame.locals), byPosition) {
		if named[object.Name()] {
			m.lose(&Pointer{cell: m.frame.locals[object]}, expr.Pos())
		}
	}
}

// onlyReads reports whether the syntax shows that an expression without types calls nothing: it is like a.b or int(a.b).
func (m *Machine) onlyReads(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return m.onlyReads(expr.X)
	case *ast.StarExpr:
		return m.onlyReads(expr.X)
	case *ast.BinaryExpr:
		return m.onlyReads(expr.X) && m.onlyReads(expr.Y)
	case *ast.CallExpr:
		name, ok := expr.Fun.(*ast.Ident)
		return ok && len(expr.Args) == 1 && m.isPredeclaredType(name.Name) && m.onlyReads(expr.Args[0])
	}
	return false
}

// isPredeclaredType reports whether a name means one of Go's own types throughout the current declaration.
func (m *Machine) isPredeclaredType(name string) bool {
	for id := range m.frame.info.Defs {
		if id.Name == name {
			return false
		}
	}
	_, isType := types.Universe.Lookup(name).(*types.TypeName)
	return isType && m.frame.decl.File.Pkg.Lookup(name) == nil
}
