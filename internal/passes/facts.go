package passes

import (
	"bytes"
	"cmp"
	"compress/flate"
	"fmt"
	"go/token"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/legacy/program"
)

// Sources is the one fact. A package of own source exports its own files and
// those of the own packages below it, because go vet hands facts to direct
// importers only. Any other package exports Versions alone.
// It has no maps, so that it always encodes to the same bytes.
type Sources struct {
	Packages []SourcePackage
	// Versions holds "module@version" for the libraries below the package.
	Versions []string
	Judged   []string
}

// A SourcePackage is a package in a fact.
type SourcePackage struct {
	Path, Folder string
	Files        []SourceFile
}

// A SourceFile is a file in a fact. An importer inflates only those that it reads.
type SourceFile struct {
	Path     string
	Outline  program.Outline
	Deflated []byte
}

// AFact marks Sources as a fact.
func (*Sources) AFact() {}

func (s *Sources) String() string { return fmt.Sprintf("sources of %d packages", len(s.Packages)) }

func importedFacts(pass *analysis.Pass) (facts []*Sources) {
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(Sources); pass.ImportPackageFact(imported, fact) {
			facts = append(facts, fact)
		}
	}
	return facts
}

// gatherSources returns the fact of the package, and its files without the tests.
func gatherSources(pass *analysis.Pass) (*Sources, map[string]*token.File, error) {
	own := SourcePackage{Path: pass.Pkg.Path(), Folder: path.Clean("./" + strings.TrimPrefix(pass.Pkg.Path(), pass.Module.Path))}
	files := map[string]*token.File{}
	writer, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.FileStart)
		if strings.HasSuffix(file.Name(), "_test.go") {
			continue
		}
		text, err := pass.ReadFile(file.Name())
		if err != nil {
			return nil, nil, err
		}
		var deflated bytes.Buffer
		writer.Reset(&deflated)
		_, _ = writer.Write(text) // a Buffer takes anything
		_ = writer.Close()
		files[file.Name()] = file
		own.Files = append(own.Files, SourceFile{file.Name(), program.OutlineOf(syntax), deflated.Bytes()})
	}
	fact := &Sources{Packages: []SourcePackage{own}}
	for _, imported := range importedFacts(pass) {
		fact.Packages = append(fact.Packages, imported.Packages...)
		fact.Versions, fact.Judged = merged(fact.Versions, imported.Versions), merged(fact.Judged, imported.Judged)
	}
	slices.SortStableFunc(fact.Packages, func(a, b SourcePackage) int { return cmp.Compare(a.Path, b.Path) })
	fact.Packages = slices.CompactFunc(fact.Packages, func(a, b SourcePackage) bool { return a.Path == b.Path })
	return fact, files, nil
}

// readOthers returns the tests of the package and its files for other builds, as far as the driver has them.
func readOthers(pass *analysis.Pass) (texts [][]byte) {
	names := slices.Clone(pass.IgnoredFiles)
	for _, syntax := range pass.Files {
		if name := pass.Fset.File(syntax.FileStart).Name(); strings.HasSuffix(name, "_test.go") {
			names = append(names, name)
		}
	}
	for _, name := range names {
		text, _ := pass.ReadFile(name)
		texts = append(texts, text)
	}
	return texts
}

// program builds the packages of the fact, and returns one of them.
func (s *Sources) program(root string) *program.Package {
	prog, versions := program.New(), s.versions()
	packages := map[string]*program.Package{}
	for _, source := range s.Packages {
		var files []*program.File
		for _, file := range source.Files {
			files = append(files, &program.File{Outline: file.Outline, Path: file.Path, Text: sync.OnceValue(func() []byte {
				text, _ := io.ReadAll(flate.NewReader(bytes.NewReader(file.Deflated))) // gatherSources wrote it
				return text
			})})
		}
		packages[source.Path] = prog.NewPackage(source.Path, source.Folder, files)
		packages[source.Path].Versions = versions
	}
	for _, pkg := range packages {
		for _, path := range pkg.ImportPaths() {
			if imported := packages[path]; imported != nil {
				pkg.Imports[path] = imported
			}
		}
	}
	return packages[root]
}
