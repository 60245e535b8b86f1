package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/legacy/program"
)

// A mention is a use of a package variable in the source.
type mention struct {
	path   []string // the fields selected
	writes bool
	within ast.Node // the innermost function, or the declaration
}

// unreadMentions returns the mentions, in code that was not run, that bear on the given part of a variable.
func (m *Machine) unreadMentions(decl *program.Decl, path []string) []mention {
	var unread []mention
	for _, use := range m.mentions(decl) {
		shared := min(len(use.path), len(path))
		if !m.entered[use.within] && slices.Equal(use.path[:shared], path[:shared]) {
			unread = append(unread, use)
		}
	}
	return unread
}

func (m *Machine) mentions(decl *program.Decl) []mention {
	found, ok := m.mentioned[decl]
	if ok {
		return found
	}
	home := decl.File.Pkg
	packages := []*program.Package{home}
	if ast.IsExported(decl.Name) {
		packages = program.Closure(m.root)
	}
	for _, pkg := range packages {
		for _, file := range pkg.Files {
			if (pkg == home || slices.Contains(file.Imports, home.Path)) && file.Contains(decl.Name) {
				found = append(found, m.mentionsIn(file, decl)...)
			}
		}
	}
	m.mentioned[decl] = found
	return found
}

func (m *Machine) mentionsIn(file *program.File, decl *program.Decl) []mention {
	var found []mention
	occurrences(file, decl.Name, func(expr ast.Expr, stack []ast.Node) {
		if target, _ := Resolve(m.Tables, file, expr); target != decl {
			return
		}
		use := mention{within: enclosing(stack)}
		var node ast.Node = expr
		for _, parent := range slices.Backward(stack) {
			switch parent := parent.(type) {
			case *ast.SelectorExpr:
				use.path = append(use.path, parent.Sel.Name)
			case *ast.ParenExpr, *ast.StarExpr:
			default:
				if call, ok := parent.(*ast.CallExpr); ok && call.Fun == node && len(use.path) > 0 {
					use.path = use.path[:len(use.path)-1]
				}
				use.writes = isWritten(node, parent)
				found = append(found, use)
				return
			}
			node = parent
		}
	})
	return found
}

// occurrences calls visit for each name or selector of the file that uses name.
func occurrences(file *program.File, name string, visit func(expr ast.Expr, stack []ast.Node)) {
	ast.PreorderStack(file.Syntax(), nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if node.Sel.Name == name {
				visit(node, stack)
			}
		case *ast.Ident:
			if node.Name == name && !declares(stack[len(stack)-1], node) {
				visit(node, stack)
			}
		}
		return true
	})
}

// declares reports whether id is anything but a use of a variable: a declaration, a key or a selected name.
func declares(parent ast.Node, id *ast.Ident) bool {
	switch parent := parent.(type) {
	case *ast.SelectorExpr:
		return parent.Sel == id
	case *ast.KeyValueExpr:
		return parent.Key == id
	case *ast.Field:
		return true
	case *ast.ValueSpec:
		return slices.Contains(parent.Names, id)
	case *ast.AssignStmt:
		return parent.Tok == token.DEFINE && slices.Contains(parent.Lhs, ast.Expr(id))
	}
	return false
}

func isWritten(node, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return slices.ContainsFunc(parent.Lhs, func(target ast.Expr) bool { return target == node })
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.IncDecStmt:
		return true
	}
	return false
}

func enclosing(stack []ast.Node) ast.Node {
	var within ast.Node
	for _, node := range stack {
		switch node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			within = node
		case *ast.ValueSpec:
			if within == nil {
				within = node
			}
		}
	}
	return within
}
