package source

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/program"
)

// Options say what to load.
type Options struct {
	// FS holds the files from the root down: the path /a/b is its file a/b.
	FS fs.FS
	// Getenv gives GOWORK, GOFLAGS and CGO_ENABLED. If it is nil, they are not set.
	Getenv func(name string) string
	// Dir is the absolute working directory.
	Dir      string
	Patterns []string
	// Tags, if there are any, replace those of GOFLAGS.
	Tags []string
	// Full asks the go command for the files, imports and versions of each package. FS must be the disk.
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
	// Templates lists the go.mod files of nested modules that are a scaffold's templates. Those are not loaded.
	Templates []string

	selection selection
}

// Selects reports whether the patterns take in a file of one of the Packages.
func (r *Result) Selects(path string) bool {
	return r.selection.dirs[filepath.Dir(path)] || r.selection.files[path]
}

// A listing describes the package in a directory.
type listing struct {
	importPath, folder string
	goVersion          string
	files              []string
	// ignored holds those that the go command has already left out for their build constraints.
	ignored []string
	// includes applies the build constraints to a file.
	includes func(path string, text []byte) bool
	// ownDir returns the directory of an import that is own source, or "".
	ownDir   func(importPath string) string
	versions map[string]string
}

// Load reads the packages that the patterns name.
func Load(opts Options) *Result {
	result := &Result{Program: program.New()}
	tree := newTree(opts, func(p Problem) { result.Problems = append(result.Problems, p) })
	result.selection = tree.selectPatterns(opts.Dir, opts.Patterns)
	result.Templates = tree.templates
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
		files := tree.readFiles(pending, listings)
		imported := map[string]bool{}
		for _, dir := range pending {
			byDir[dir] = result.assemble(opts.FS, listings[dir], files[dir])
			result.reportLeftOut(dir, listings[dir], files[dir])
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

// reportLeftOut makes a problem of a file or directory that a pattern names and the build constraints leave out.
func (r *Result) reportLeftOut(dir string, l listing, files []readFile) {
	const cause = "build constraints leave it out, so it was not checked; give its tags with -tags"
	leftOut := slices.Clone(l.ignored)
	for i, read := range files {
		if read == (readFile{}) {
			leftOut = append(leftOut, l.files[i])
		}
	}
	for _, file := range leftOut {
		if r.selection.files[file] {
			r.Problems = append(r.Problems, Problem{File: file, Cause: cause})
		}
	}
	if r.selection.spelt[dir] && len(leftOut) > 0 && len(leftOut) == len(files)+len(l.ignored) {
		r.Problems = append(r.Problems, Problem{File: dir, Cause: cause})
	}
}

// assemble makes one package for each package name in a directory.
func (r *Result) assemble(fsys fs.FS, l listing, files []readFile) []*program.Package {
	byName := map[string][]*program.File{}
	incomplete := false
	for _, read := range files {
		if read.problem != nil {
			r.Problems, incomplete = append(r.Problems, *read.problem), true
		} else if read.file != nil {
			byName[read.file.PackageName] = append(byName[read.file.PackageName], read.file)
		}
	}
	var packages []*program.Package
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		pkg := r.Program.NewPackage(l.importPath, l.folder, byName[name])
		pkg.Versions, pkg.GoVersion, pkg.Incomplete = l.versions, l.goVersion, incomplete
		pkg.Others = Others(fsys, pkg)
		packages = append(packages, pkg)
	}
	return packages
}

// link fills in the Imports of every package.
func link(byDir map[string][]*program.Package, listings map[string]listing) {
	for dir, packages := range byDir {
		for _, pkg := range packages {
			for _, path := range pkg.ImportPaths() {
				if imported := importable(byDir[listings[dir].ownDir(path)]); imported != nil {
					pkg.Imports[path] = imported
				}
			}
		}
	}
}

// importable returns the first of a directory's packages that is not a command, or nil.
func importable(packages []*program.Package) *program.Package {
	for _, pkg := range packages {
		if !pkg.IsMain() {
			return pkg
		}
	}
	return nil
}
