package program

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Package is one package of own source without its tests, or a library.
type Package struct {
	Program *Program
	Path    string
	Name    string
	// Folder is relative to the module, with forward slashes.
	Folder string
	Files  []*File
	// Imports holds the imported packages that are own source. Any other import is a library.
	Imports map[string]*Package
	// Versions holds the versions of library modules, by module path.
	Versions map[string]string
	// GoVersion is the module's language version, such as "go1.21", or "" for the newest.
	GoVersion string
	// Others returns the text of the Go files in its folder that are tests or for other builds. It may be nil.
	Others func() [][]byte
	// Incomplete is set if one of its files could not be read.
	Incomplete bool

	library bool
	types   *types.Package

	indexOnce sync.Once
	byName    map[string]*Decl
	methods   map[string][]*Decl // by the name of the receiver's type

	closureOnce sync.Once
	closure     []*Package
}

// NewPackage returns a package of own source. files must not be empty.
func (p *Program) NewPackage(path, folder string, files []*File) *Package {
	return p.newPackage(path, files[0].PackageName, folder, files)
}

func (p *Program) newPackage(path, name, folder string, files []*File) *Package {
	pkg := &Package{Program: p, Path: path, Name: name, Folder: folder, Files: files, Imports: map[string]*Package{}}
	pkg.types = types.NewPackage(path, name)
	pkg.types.MarkComplete() // go/types imports no other kind
	for _, file := range files {
		file.Pkg = pkg
	}
	return pkg
}

// IsMain reports whether the package is a command, so that nothing imports it.
func (p *Package) IsMain() bool { return p.Name == "main" }

// IsLibrary reports whether the package is other people's, and known at most by its outline.
func (p *Package) IsLibrary() bool { return p.library }

func (p *Package) buildIndex() {
	p.indexOnce.Do(func() {
		p.byName, p.methods = map[string]*Decl{}, map[string][]*Decl{}
		for _, file := range p.Files {
			for _, decl := range file.Decls {
				if decl.IsMethod() {
					p.methods[decl.Receiver] = append(p.methods[decl.Receiver], decl)
					continue
				}
				for _, name := range decl.Names {
					if p.byName[name] == nil && name != "_" && name != "init" {
						p.byName[name] = decl
					}
				}
			}
		}
	})
}

// Lookup returns the declaration of a package-level name, or nil.
func (p *Package) Lookup(name string) *Decl {
	p.buildIndex()
	return p.byName[name]
}

// Methods returns the methods that are declared for a type of the package.
func (p *Package) Methods(typeName string) []*Decl {
	p.buildIndex()
	return p.methods[typeName]
}

// File returns the package's file with this path, or nil.
func (p *Package) File(path string) *File {
	for _, file := range p.Files {
		if file.Path == path {
			return file
		}
	}
	return nil
}

// ImportPaths returns the path of every import, own or not, sorted.
func (p *Package) ImportPaths() []string {
	var paths []string
	for _, file := range p.Files {
		for _, imported := range file.Imports {
			paths = append(paths, imported.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Closure returns p after all the own packages that it imports. The caller must not change the result.
func (p *Package) Closure() []*Package {
	p.closureOnce.Do(func() { p.closure = Closure(p) })
	return p.closure
}

// Closure returns the given packages and all own packages that they import, each after its imports.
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
