package program

import (
	"go/token"
	"go/types"
	"path"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/outline"
)

// A fileScope holds what the imports of a file bring into it.
type fileScope struct {
	byName map[string]*Package
	dots   []*Package
}

func (f *File) imported() *fileScope {
	f.scopeOnce.Do(func() { f.scope = f.Pkg.scopeOf(f.Imports) })
	return &f.scope
}

// Imported returns the package that the file imports under name, or nil.
func (f *File) Imported(name string) *Package { return f.imported().byName[name] }

func (p *Package) scopeOf(imports []Import) fileScope {
	scope := fileScope{byName: map[string]*Package{}}
	for _, imported := range imports {
		switch pkg := p.resolve(imported.Path); {
		case imported.Name == "_":
		case imported.Name == ".":
			scope.dots = append(scope.dots, pkg)
		case imported.Name != "":
			scope.byName[imported.Name] = pkg
		case !pkg.library || scope.byName[pkg.Name] == nil: // a library's name may be a wrong guess
			scope.byName[pkg.Name] = pkg
		}
	}
	return scope
}

// resolve returns the package that an import path means in p.
func (p *Package) resolve(importPath string) *Package {
	if own := p.Imports[importPath]; own != nil {
		return own
	}
	return p.Program.library(importPath)
}

func (p *Program) library(importPath string) *Package {
	p.librariesMu.Lock()
	defer p.librariesMu.Unlock()
	if pkg := p.libraries[importPath]; pkg != nil {
		return pkg
	}
	name := conventionalName(importPath)
	var files []*File
	if text, ok := outline.Source(importPath); ok {
		file, _ := ParseFile(importPath, text) // a test parses every outline
		name, files = file.PackageName, []*File{file}
	}
	pkg := p.newPackage(importPath, name, "", files)
	pkg.library = true
	p.libraries[importPath] = pkg
	return pkg
}

// conventionalName guesses the name of a package whose source is not read.
// A wrong guess leaves its uses unresolved, and so unknown.
func conventionalName(importPath string) string {
	name := path.Base(importPath)
	if major, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil && major > 1 {
		name = path.Base(path.Dir(importPath))
	}
	name, _, _ = strings.Cut(strings.TrimSuffix(strings.TrimPrefix(name, "go-"), "-go"), ".")
	if name = strings.ReplaceAll(name, "-", ""); !token.IsIdentifier(name) {
		return "unnamed"
	}
	return name
}

// declareOpaque makes up a type for a name that a library's outline lacks.
func (p *Package) declareOpaque(name string) {
	if p.types.Scope().Lookup(name) == nil {
		object := types.NewTypeName(token.NoPos, p.types, name, nil)
		types.NewNamed(object, types.Typ[types.Invalid], nil)
		p.types.Scope().Insert(object)
	}
}

// An importer gives go/types the imports of one package.
type importer struct{ from *Package }

func (i importer) Import(path string) (*types.Package, error) {
	return i.from.resolve(path).types, nil
}
