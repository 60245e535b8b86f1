package libraries

import (
	"go/ast"
	"go/types"
	"slices"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
)

// A shelf looks names up in the real libraries, and reads each package once.
type shelf struct {
	t        *testing.T
	packages map[string][]*sourcePackage
}

func newShelf(t *testing.T) *shelf { return &shelf{t, map[string][]*sourcePackage{}} }

// releasesOf returns the listed releases that have the package, newest first.
func (s *shelf) releasesOf(path string) []*sourcePackage {
	all, seen := s.packages[path]
	if seen {
		return all
	}
	for _, dir := range packageDirs(s.t, path) {
		if texts := readSources(s.t, dir); len(texts) > 0 {
			all = append(all, parsePackage(s.t, path, texts...))
		}
	}
	s.packages[path] = all
	return all
}

// find returns the declaration from the newest release that has it, or nil. For a method of an interface, that is the interface's.
func (s *shelf) find(symbol knowledge.Symbol) *declaration {
	for _, pkg := range s.releasesOf(symbol.Pkg) {
		if decl := pkg.decls[symbol.Name]; decl != nil {
			return decl
		}
		if method := pkg.promotedMethod(symbol.Receiver(), symbol.Short()); method != nil {
			return method
		}
		if owner := pkg.decls[symbol.Receiver()]; owner != nil && owner.hasInterfaceMethod(symbol.Short()) {
			return owner
		}
	}
	return nil
}

func (d *declaration) hasInterfaceMethod(name string) bool {
	_, isInterface := d.typ.(*ast.InterfaceType)
	return isInterface && slices.ContainsFunc(d.members(), func(method entry) bool { return method.name == name })
}

func (s *shelf) mustFind(symbol knowledge.Symbol) *declaration {
	s.t.Helper()
	decl := s.find(symbol)
	if decl == nil {
		s.t.Fatalf("%s has no %s", symbol.Pkg, symbol.Name)
	}
	return decl
}

// resolve returns the declaration that a name used in d refers to, or nil.
func (s *shelf) resolve(d *declaration, name ast.Expr) *declaration {
	switch name := name.(type) {
	case *ast.Ident:
		return d.pkg.decls[name.Name]
	case *ast.SelectorExpr:
		if path, ok := d.imports[types.ExprString(name.X)]; ok {
			return s.find(knowledge.Symbol{Pkg: path, Name: name.Sel.Name})
		}
	}
	return nil
}

// promotedMethod searches the types of this package that a struct embeds, shallowest first.
func (p *sourcePackage) promotedMethod(owner, method string) *declaration {
	seen := map[string]bool{}
	for queue := []string{owner}; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if p.decls[name] == nil || seen[name] {
			continue
		}
		seen[name] = true
		if decl := p.decls[name+"."+method]; decl != nil {
			return decl
		}
		for _, field := range p.decls[name].members() {
			if field.unnamed {
				queue = append(queue, field.name)
			}
		}
	}
	return nil
}
