package passes

import (
	"sync"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source"
)

// A loader reads the own packages below one package, from where its facts say they are.
type loader struct {
	root  *program.Package
	known index
	// moduleDirs returns where the own modules are now, by path.
	moduleDirs func() map[string]string
	// loaded has nil for a package that could not be read.
	loaded map[string]*program.Package
}

// loadImports links root, which is in module, to all own packages below it. One
// that is gone or has changed since its fact was made is left to be a library,
// and root is marked incomplete, so that no fix relies on it.
func loadImports(root *program.Package, module Module, known index) {
	l := &loader{root: root, known: known, loaded: map[string]*program.Package{}}
	l.moduleDirs = sync.OnceValue(func() map[string]string { return source.OwnModules(source.OS(), module.Dir) })
	l.link(root)
}

func (l *loader) link(pkg *program.Package) {
	for _, importPath := range pkg.ImportPaths() {
		if _, own := l.known[importPath]; !own {
			continue
		}
		if imported := l.load(importPath); imported != nil {
			pkg.Imports[importPath] = imported
		} else {
			l.root.Incomplete = true
		}
	}
}

func (l *loader) load(importPath string) *program.Package {
	if pkg, tried := l.loaded[importPath]; tried {
		return pkg
	}
	l.loaded[importPath] = nil
	entry := l.known[importPath]
	for _, dir := range []string{l.moduleDirs()[entry.module.Path], entry.module.Dir} {
		if files := readVerified(entry.PackageSources, dir); files != nil {
			pkg := newPackage(l.root.Program, importPath, entry.module, entry.Folder, files, l.root.Versions)
			l.loaded[importPath] = pkg
			l.link(pkg)
			return pkg
		}
	}
	return nil
}

// readVerified returns the files of a package of the module in dir, or nil if they are not those of the fact.
func readVerified(want PackageSources, dir string) []*program.File {
	if dir == "" {
		return nil
	}
	var files []*program.File
	for _, path := range want.paths(dir) {
		file, err := source.ReadFile(source.OS(), path)
		if err != nil {
			return nil
		}
		files = append(files, file)
	}
	if describe(want.Folder, files) != want {
		return nil
	}
	return files
}

func newPackage(prog *program.Program, importPath string, module Module, folder string, files []*program.File, versions map[string]string) *program.Package {
	pkg := prog.NewPackage(importPath, folder, files)
	pkg.Versions, pkg.GoVersion, pkg.Others = versions, module.GoVersion, source.Others(source.OS(), pkg)
	return pkg
}
