package effects

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

// meaningOf returns the object that a name stands for, or nil. go/types skips
// some code next to an expression that has no type, such as the value in
//
//	map[string]string{lib.Key: value}
//
// and names there are looked up by scope.
func meaningOf(decl *program.Decl, id *ast.Ident) types.Object {
	if object := decl.Info().ObjectOf(id); object != nil || isInSkippedFunction(decl, id) {
		return object
	}
	var innermost types.Object
	for _, object := range decl.Info().Defs {
		if object == nil || object.Name() != id.Name || object.Parent() == nil || !object.Parent().Contains(id.Pos()) {
			continue
		}
		if object.Pos() < id.Pos() && (innermost == nil || innermost.Pos() < object.Pos()) {
			innermost = object
		}
	}
	if innermost != nil {
		return innermost
	}
	if decl.File.Pkg.Lookup(id.Name) != nil {
		return decl.File.Pkg.Object(id.Name)
	}
	return types.Universe.Lookup(id.Name)
}

// isInSkippedFunction reports whether a name is in a function literal whose variables go/types has not seen.
func isInSkippedFunction(decl *program.Decl, id *ast.Ident) bool {
	skipped := false
	ast.Inspect(decl.Syntax(), func(node ast.Node) bool {
		holds := program.Holds(node, id.Pos())
		if literal, ok := node.(*ast.FuncLit); ok && holds && decl.Info().TypeOf(literal) == nil {
			skipped = true
		}
		return holds
	})
	return skipped
}

// librarySymbol resolves lib.Name and lib.Name[T].
func librarySymbol(decl *program.Decl, expr ast.Expr) (knowledge.Symbol, bool) {
	selector, ok := withoutIndex(expr).(*ast.SelectorExpr)
	if !ok {
		return knowledge.Symbol{}, false
	}
	pkg, isQualified := qualifierOf(decl, selector)
	switch {
	case !isQualified || pkg != nil && !pkg.IsLibrary():
		return knowledge.Symbol{}, false
	case pkg == nil:
		return knowledge.Symbol{Name: selector.Sel.Name}, true
	}
	return knowledge.Symbol{Pkg: knowledge.Canonical(pkg.Path), Name: selector.Sel.Name}, true
}

// qualifierOf returns the package that a selector starts with. That is nil for
// a name that nothing declares: a library whose name is not what its path suggests.
func qualifierOf(decl *program.Decl, selector *ast.SelectorExpr) (pkg *program.Package, isQualified bool) {
	id, ok := selector.X.(*ast.Ident)
	if !ok {
		return nil, false
	}
	switch meaningOf(decl, id).(type) {
	case *types.PkgName:
		return decl.File.Imported(id.Name), true
	case nil:
		mayBeLocal := isInSkippedFunction(decl, id) && standsAlone(decl, id.Name)
		if !mayBeLocal && decl.File.Pkg.Lookup(id.Name) == nil {
			return decl.File.Imported(id.Name), true
		}
	}
	return nil, false
}

// standsAlone reports whether a name occurs outside a selector, as that of a variable must and that of a package cannot.
func standsAlone(decl *program.Decl, name string) bool {
	inSelector := map[ast.Expr]bool{}
	for node := range ast.Preorder(decl.Syntax()) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			inSelector[node.X], inSelector[node.Sel] = true, true
		case *ast.Ident:
			if node.Name == name && !inSelector[node] {
				return true
			}
		}
	}
	return false
}

func withoutIndex(expr ast.Expr) ast.Expr {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		return expr.X
	case *ast.IndexListExpr:
		return expr.X
	default:
		return expr
	}
}

func isBuiltinOrConversion(decl *program.Decl, call *ast.CallExpr) bool {
	return builtinName(decl, call) != "" || isConversion(decl, call)
}

func builtinName(decl *program.Decl, call *ast.CallExpr) string {
	if id, ok := ast.Unparen(call.Fun).(*ast.Ident); ok {
		if builtin, ok := meaningOf(decl, id).(*types.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}

// isConversion reports whether a call converts to a type that is not a library's.
// Whether go/types takes lib.T(x) for a conversion depends on what else it has
// checked, so that always counts as a call into the library.
func isConversion(decl *program.Decl, call *ast.CallExpr) bool {
	if _, isLibrary := librarySymbol(decl, call.Fun); isLibrary {
		return false
	}
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.InterfaceType:
		return true
	case *ast.Ident:
		_, isType := meaningOf(decl, fun).(*types.TypeName)
		return isType
	case *ast.StarExpr:
		if _, isLibrary := librarySymbol(decl, fun.X); isLibrary && len(call.Args) == 1 {
			return true
		}
	}
	return decl.Info().Types[call.Fun].IsType()
}
