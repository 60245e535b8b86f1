package reach

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/program"
)

type fieldKey struct {
	root, home *program.Package
	name       string
}

// IsWriteOnce reports whether no code in root or its imports can change an unexported field of a
// struct that it has a pointer to. Only a literal then sets it. home declares the field.
//
// Such a field changes in two ways: home selects it, or any package stores to the whole struct, as in *p = v.
func (x *Index) IsWriteOnce(root, home *program.Package, field *types.Var) bool {
	key := fieldKey{root, home, field.Name()}
	if found, ok := x.fields.Load(key); ok {
		return found.(bool)
	}
	once := !field.Exported() && !field.Embedded() && !x.mayWrite(home, field.Name()) && !x.mayOverwrite(root, home, field)
	x.fields.Store(key, once)
	return once
}

// mayWrite reports whether a package may store to any field of this name, or take its address.
func (x *Index) mayWrite(pkg *program.Package, name string) bool {
	if slices.Contains(pkg.ImportPaths(), "unsafe") || pkg.Incomplete {
		return true
	}
	for _, mention := range x.selectorsIn(pkg, name) {
		if onlyCopies(mention) {
			continue
		}
		if touch, _ := touchAt(mention); touch.Writes || !isKnown(mention.In.Info().TypeOf(mention.Expr)) {
			return true
		}
	}
	return false
}

// mayOverwrite reports whether any code may store through a pointer to a struct that has the field.
func (x *Index) mayOverwrite(root, home *program.Package, field *types.Var) bool {
	for _, pkg := range root.Closure() {
		if x.maySetByReflection(pkg) {
			return true
		}
		// Any other package can have such a pointer only by way of a type parameter.
		seesField := slices.Contains(pkg.Closure(), home)
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				mayStore := (seesField || decl.IsGeneric) && (x.exhaustive || decl.MayDereference())
				if mayStore && overwrites(decl, field, seesField) {
					return true
				}
			}
		}
	}
	return false
}

func (x *Index) maySetByReflection(pkg *program.Package) bool {
	selects := func(name string) bool { return len(x.selectorsIn(pkg, name)) > 0 }
	return slices.Contains(pkg.ImportPaths(), "reflect") && selects("ValueOf") && (selects("Set") || selects("SetZero"))
}

func overwrites(decl *program.Decl, field *types.Var, seesField bool) bool {
	mayHaveField := func(expr ast.Expr) bool {
		typ := decl.Info().TypeOf(expr)
		if _, generic := types.Unalias(typ).(*types.TypeParam); generic {
			return true
		}
		if !isKnown(typ) {
			return seesField && !isNamed(typ)
		}
		shape, _ := typ.Underlying().(*types.Struct)
		for i := 0; shape != nil && i < shape.NumFields(); i++ {
			if shape.Field(i).Id() == field.Id() {
				return true
			}
		}
		return false
	}
	for node := range ast.Preorder(decl.Syntax()) {
		var targets, values []ast.Expr
		switch node := node.(type) {
		case *ast.AssignStmt:
			targets, values = node.Lhs, node.Rhs
		case *ast.RangeStmt:
			targets = []ast.Expr{node.Key, node.Value}
		}
		for i, target := range targets {
			// Where the target has no type, the value may show what it is.
			if _, indirect := ast.Unparen(target).(*ast.StarExpr); indirect && mayHaveField(target) && (len(values) != len(targets) || mayHaveField(values[i])) {
				return true
			}
		}
	}
	return false
}

// isKnown reports whether go/types has worked a type out, and that is not an opaque type of a library.
func isKnown(typ types.Type) bool { return typ != nil && typ.Underlying() != types.Typ[types.Invalid] }

func isNamed(typ types.Type) bool {
	_, named := types.Unalias(typ).(*types.Named)
	return named
}
