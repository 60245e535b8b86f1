package reach

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/program"
)

// Uses returns the mentions of a variable, parameter or field of own source, in root and its imports. The keys of literals are among them.
func (x *Index) Uses(root *program.Package, variable *types.Var) []Mention {
	home := root.Program.DeclAt(variable.Pos())
	if home == nil {
		return nil
	}
	decls := []*program.Decl{home}
	if variable.IsField() || root.Program.DeclOf(variable) != nil {
		decls = nil
		for _, pkg := range root.Closure() {
			for _, file := range pkg.Files {
				if variable.Exported() || pkg == home.File.Pkg {
					decls = append(decls, x.candidates(file, variable.Name())...)
				}
			}
		}
	}
	var found []Mention
	for _, decl := range decls {
		for _, mention := range spelled(decl, variable.Name()) {
			if _, declares := mention.Enclosing[len(mention.Enclosing)-1].(*ast.Field); !declares && VariableOf(decl, mention.Expr) == variable {
				found = append(found, mention)
			}
		}
	}
	return found
}

// VariableOf returns the variable or field that a name or a selector means, or nil.
func VariableOf(decl *program.Decl, expr ast.Expr) *types.Var {
	id, _ := ast.Unparen(expr).(*ast.Ident)
	if selector, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	if variable, ok := decl.Info().ObjectOf(id).(*types.Var); ok {
		return variable.Origin()
	}
	return nil
}

// Callers returns the mentions of a function or method in root and its imports.
func (x *Index) Callers(root *program.Package, function *program.Decl) []Mention {
	return x.mentionsBelow(root, Name{function, function.Names[0]}, false)
}
