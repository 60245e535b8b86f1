package scheme

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

// Lessons say whose registrations are worth following. The zero value follows none.
type Lessons struct {
	// homes declare the types that a setting depends on.
	homes []*program.Package
}

// IsActive reports whether any are.
func (l *Lessons) IsActive() bool { return len(l.homes) > 0 }

func (l *Lessons) covers(registry *Registry, typs []types.Type) bool {
	for _, home := range registry.homesOf(typs) {
		if !slices.Contains(l.homes, home) {
			return false
		}
	}
	return true
}

// Concerns reports whether a package can name a type whose registration is followed.
func (l *Lessons) Concerns(pkg *program.Package) bool {
	for _, home := range l.homes {
		if slices.Contains(pkg.Closure(), home) {
			return true
		}
	}
	return false
}

// Learn has later runs follow the registrations for a call of Default or Convert. It passes over any other node.
func (s *Model) Learn(node ast.Node) {
	for _, home := range s.registry.homesOf(s.unfollowed[node]) {
		if !slices.Contains(s.lessons.homes, home) {
			s.lessons.homes = append(s.lessons.homes, home)
		}
	}
}

// Initialization returns the init functions of root and its imports that may take part in a registration that is followed.
func (l *Lessons) Initialization(root *program.Package) []*program.Decl {
	if !l.IsActive() {
		return nil
	}
	var inits []*program.Decl
	for _, pkg := range root.Closure() {
		if !l.Concerns(pkg) {
			continue
		}
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				if decl.IsInit() && handlesScheme(decl) {
					inits = append(inits, decl)
				}
			}
		}
	}
	return inits
}

// Watches reports whether a package variable may take part in such a registration.
func (l *Lessons) Watches(decl *program.Decl) bool {
	return l.IsActive() && l.Concerns(decl.File.Pkg) && handlesScheme(decl)
}

// handlesScheme reports whether a declaration has an expression that is a scheme or a builder of one.
func handlesScheme(decl *program.Decl) bool {
	for node := range ast.Preorder(decl.Syntax()) {
		if expr, ok := node.(ast.Expr); ok && knowledge.HoldsRegistrations(knowledge.Symbol(interp.TypeSymbol(decl.Info().TypeOf(expr)))) {
			return true
		}
	}
	return false
}
