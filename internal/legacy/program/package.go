package program

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Package is one package of own source, without its tests.
type Package struct {
	Program *Program
	Path    string
	Name    string
	Folder  string // relative to the module, with forward slashes
	Files   []*File
	// Imports holds the imported packages that are own source. Any other import is a library.
	Imports map[string]*Package
	// Versions holds the versions of library modules, by module path.
	Versions map[string]string
	// Others returns the text of the Go files in its folder that are tests or for other builds. It may be nil.
	Others func() [][]byte

	indexOnce sync.Once
	index     map[string]*File
}

// NewPackage returns a package of the given files, which must not be empty.
func (p *Program) NewPackage(path, folder string, files []*File) *Package {
	pkg := &Package{Program: p, Path: path, Name: files[0].Package, Folder: folder, Files: files, Imports: map[string]*Package{}}
	for _, file := range files {
		file.Pkg = pkg
	}
	return pkg
}

// IsMain reports whether the package is a command, so that nothing imports it.
func (p *Package) IsMain() bool { return p.Name == "main" }

// Lookup returns the declaration of name, or nil. A method is named "Type.Method".
func (p *Package) Lookup(name string) *Decl {
	p.indexOnce.Do(func() {
		p.index = map[string]*File{}
		for _, file := range slices.Backward(p.Files) {
			for _, declared := range file.Names {
				p.index[declared] = file
			}
		}
	})
	if file := p.index[name]; file != nil {
		return file.parsed().byName[name]
	}
	return nil
}

// OthersContain reports whether a test, or a file for another build, has text in it.
func (p *Package) OthersContain(text string) bool {
	return p.Others != nil && slices.ContainsFunc(p.Others(), func(other []byte) bool { return bytes.Contains(other, []byte(text)) })
}

// ImportPaths returns the path of every import, own or not, sorted.
func (p *Package) ImportPaths() []string {
	var paths []string
	for _, file := range p.Files {
		paths = append(paths, file.Imports...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Closure returns the given packages and all own packages that they import,
// each after its imports.
func Closure(roots ...*Package) []*Package {
	var order []*Package
	seen := map[*Package]bool{}
	var visit func(*Package)
	visit = func(pkg *Package) {
		if seen[pkg] {
			return
		}
		seen[pkg] = true
		for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
			visit(pkg.Imports[path])
		}
		order = append(order, pkg)
	}
	for _, root := range roots {
		visit(root)
	}
	return order
}

// IsChecked reports whether findings may be placed in a folder of a module.
func IsChecked(folder string) bool {
	elements := strings.Split(folder, "/")
	return !slices.Contains(elements, "vendor") && !slices.Contains(elements, "testdata")
}
