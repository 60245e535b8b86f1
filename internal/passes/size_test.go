package passes

import (
	"bytes"
	"encoding/gob"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source"
)

var tree = flag.String("tree", "", "the absolute `folder` of a repository on which to measure the facts")

// TestSizeOfFacts adds up the Sources of a repository's own packages, each encoded
// by itself. It makes them as a driver would, but needs none of the dependencies:
//
//	go test ./internal/passes -run SizeOfFacts -v -tree /path/to/repository
func TestSizeOfFacts(t *testing.T) {
	if *tree == "" {
		t.Skip("needs -tree")
	}
	loaded := source.Load(source.Options{FS: source.OS(), Dir: *tree, Patterns: []string{"./..."}})
	packages := program.Closure(loaded.Packages...)
	facts := map[*program.Package]*Sources{}
	var total, largest, loading int
	for _, pkg := range packages {
		u, fact := unitOf(t, pkg, facts)
		if u.builder != nil {
			loading++
		}
		if fact == nil {
			continue
		}
		var encoded bytes.Buffer
		must(t, gob.NewEncoder(&encoded).Encode(fact))
		facts[pkg], total, largest = fact, total+encoded.Len(), max(largest, encoded.Len())
	}
	t.Logf("%d facts of %d bytes in all, the largest of %d; %d of %d packages load their imports", len(facts), total, largest, loading, len(packages))
}

// unitOf reads a package again in a program of its own, as a pass does.
func unitOf(t *testing.T, pkg *program.Package, facts map[*program.Package]*Sources) (*unit, *Sources) {
	var files []*program.File
	for _, file := range pkg.Files {
		parsed, err := program.ParseFile(file.Path, file.Text)
		must(t, err)
		files = append(files, parsed)
	}
	var imports []*Sources
	for _, imported := range pkg.Imports {
		if fact := facts[imported]; fact != nil {
			imports = append(imports, fact)
		}
	}
	module := Module{
		Path: strings.TrimSuffix(pkg.Path, "/"+pkg.Folder), GoVersion: pkg.GoVersion,
		Dir: strings.TrimSuffix(filepath.Dir(pkg.Files[0].Path), filepath.FromSlash("/"+pkg.Folder)),
	}
	return newUnit(newPackage(program.New(), pkg.Path, module, pkg.Folder, files, pkg.Versions), module, imports)
}
