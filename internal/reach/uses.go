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
			if _, declares := mention.Parent().(*ast.Field); !declares && VariableOf(decl, mention.Expr) == variable {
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

// Spells reports whether root or its imports have an identifier of this name, other than as that of a function which they declare.
func (x *Index) Spells(root *program.Package, name string) bool {
	for _, pkg := range root.Closure() {
		for _, file := range pkg.Files {
			for _, decl := range x.candidates(file, name) {
				if len(spelled(decl, name)) > 0 {
					return true
				}
			}
		}
	}
	return false
}

// Parent returns the node right around a mention.
func (m Mention) Parent() ast.Node { return m.Enclosing[len(m.Enclosing)-1] }

// Outward returns the Parent, which must be an expression, as a mention.
func (m Mention) Outward() Mention {
	return Mention{m.In, m.Parent().(ast.Expr), m.Enclosing[:len(m.Enclosing)-1]}
}

// Beside returns a mention of another expression in the same statement.
func (m Mention) Beside(expr ast.Expr) Mention { return Mention{m.In, expr, m.Enclosing} }

// Call returns the call of what is mentioned, or nil if it is only named.
func (m Mention) Call() *ast.CallExpr {
	if call, ok := m.Parent().(*ast.CallExpr); ok && call.Fun == m.Expr {
		return call
	}
	return nil
}
