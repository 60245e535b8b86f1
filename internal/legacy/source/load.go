// Package source finds the user's packages on disk and reads them, without
// the go command, a module cache or a network.
package source

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/lelint/lelint/internal/legacy/program"
)

// Options say what to load.
type Options struct {
	// Dir is the absolute working directory.
	Dir      string
	Patterns []string
	Tags     []string
	// Full asks the go command for the files, imports and versions of each package.
	Full bool
}

// A Problem is something that could not be read.
type Problem struct {
	File         string // absolute; "" if it concerns no file
	Line, Column int
	Cause        string
}

// A Result is what Load found.
type Result struct {
	Program *program.Program
	// Packages are those that the patterns name. Their imports are loaded too.
	Packages []*program.Package
	Problems []Problem
	// Incomplete holds the packages that lack a file because of a Problem.
	Incomplete map[*program.Package]bool

	selection selection
}

// Selects reports whether the patterns take in a file of one of the Packages.
func (r *Result) Selects(path string) bool {
	return r.selection.dirs[filepath.Dir(path)] || r.selection.files[path]
}

// A listing describes the package in a directory.
type listing struct {
	importPath, folder string
	files              []string
	// includes applies the build constraints to a file.
	includes func(path string, text []byte) bool
	// ownDir returns the directory of an import that is own source, or "".
	ownDir   func(importPath string) string
	versions map[string]string
}

// Load reads the packages that the patterns name.
func Load(opts Options) *Result {
	result := &Result{Program: program.New(), Incomplete: map[*program.Package]bool{}}
	tree := newTree(opts.Tags, func(p Problem) { result.Problems = append(result.Problems, p) })
	result.selection = tree.selectPatterns(opts.Dir, opts.Patterns)
	selected := result.selection.directories()
	list := tree.list
	if opts.Full {
		list = tree.askGoCommand(selected)
	}

	byDir := map[string][]*program.Package{}
	listings := map[string]listing{}
	for pending := selected; len(pending) > 0; {
		for _, dir := range pending {
			listings[dir] = list(dir)
		}
		files := readFiles(pending, listings)
		imported := map[string]bool{}
		for _, dir := range pending {
			byDir[dir] = result.assemble(listings[dir], files[dir])
			for _, pkg := range byDir[dir] {
				for _, path := range pkg.ImportPaths() {
					imported[listings[dir].ownDir(path)] = true
				}
			}
		}
		pending = slices.DeleteFunc(slices.Sorted(maps.Keys(imported)), func(dir string) bool {
			_, done := listings[dir]
			return done || dir == ""
		})
	}
	link(byDir, listings)
	for _, dir := range selected {
		result.Packages = append(result.Packages, byDir[dir]...)
	}
	if len(result.Packages) == 0 && len(result.Problems) == 0 {
		result.Problems = append(result.Problems, Problem{Cause: fmt.Sprintf("no Go files to check in %s (tests, vendor and testdata are left out)", strings.Join(opts.Patterns, " "))})
	}
	slices.SortStableFunc(result.Problems, func(a, b Problem) int { return cmp.Compare(a.File, b.File) })
	return result
}

// assemble makes one package for each package name in a directory.
func (r *Result) assemble(l listing, files []readFile) []*program.Package {
	byName := map[string][]*program.File{}
	incomplete := false
	for _, read := range files {
		if read.problem != nil {
			r.Problems, incomplete = append(r.Problems, *read.problem), true
		} else if read.file != nil {
			byName[read.file.Package] = append(byName[read.file.Package], read.file)
		}
	}
	var packages []*program.Package
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		pkg := r.Program.NewPackage(l.importPath, l.folder, byName[name])
		pkg.Versions, pkg.Others = l.versions, sync.OnceValue(func() [][]byte { return readOthers(pkg) })
		r.Incomplete[pkg] = incomplete
		packages = append(packages, pkg)
	}
	return packages
}

func link(byDir map[string][]*program.Package, listings map[string]listing) {
	for dir, packages := range byDir {
		for _, pkg := range packages {
			for _, path := range pkg.ImportPaths() {
				candidates := byDir[listings[dir].ownDir(path)]
				if i := slices.IndexFunc(candidates, func(p *program.Package) bool { return !p.IsMain() }); i >= 0 {
					pkg.Imports[path] = candidates[i]
				}
			}
		}
	}
}
