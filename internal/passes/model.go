package passes

import (
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
)

// A unit is the package of a pass, as the engine reads it.
type unit struct {
	// pkg is nil if the package is not own source, or could not be read.
	pkg *program.Package
	// builder is nil if the package can have nothing to judge. Its imports are then not loaded.
	builder *engine.Builder
	unread  []election.Unchecked
}

// NewModelAnalyzer returns an analyzer whose result is the *election.Model of a
// package. A run can have only one, because a type of fact belongs to one analyzer.
func NewModelAnalyzer() *analysis.Analyzer {
	sources := &analysis.Analyzer{
		Name:             "lelintsource",
		Doc:              "find the own source that the leader election of a package can depend on",
		FactTypes:        []analysis.Fact{new(Sources)},
		ResultType:       reflect.TypeFor[*unit](),
		RunDespiteErrors: true,
		Run:              func(pass *analysis.Pass) (any, error) { return readUnit(pass), nil },
	}
	return &analysis.Analyzer{
		Name:             "lelintmodel",
		Doc:              "work out the leader election of a package",
		Requires:         []*analysis.Analyzer{sources},
		ResultType:       reflect.TypeFor[*election.Model](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			u := pass.ResultOf[sources].(*unit)
			if u.builder == nil {
				return &election.Model{Package: pass.Pkg.Path(), Unchecked: u.unread}, nil
			}
			return u.builder.Build(u.pkg), nil
		},
	}
}

// readUnit reads the package of a pass, and exports its fact.
func readUnit(pass *analysis.Pass) *unit {
	written := userFiles(pass)
	if len(written) == 0 {
		return &unit{}
	}
	dir := filepath.Dir(written[0].path)
	versions := libraryVersions(pass, dir)
	module, folder, own := ownModule(pass, dir)
	if !own {
		if len(versions) > 0 {
			pass.ExportPackageFact(&Sources{Versions: versions})
		}
		return &unit{}
	}
	var files []*program.File
	for _, file := range written {
		parsed, err := file.parse(pass)
		if err != nil {
			start := place.Position{File: file.path, Package: pass.Pkg.Path(), Name: filepath.Base(file.path), Line: 1, Column: 1}
			return &unit{unread: []election.Unchecked{{Pos: start, Reason: err.Error(), Fatal: true}}}
		}
		files = append(files, parsed)
	}
	pkg := newPackage(program.New(), pass.Pkg.Path(), module, folder, files, versionsByModule(versions))
	u, fact := newUnit(pkg, module, ownImports(pass, pkg))
	if fact != nil {
		fact.Versions = versions
		pass.ExportPackageFact(fact)
	}
	return u
}

// ownImports returns the facts of the own packages that pkg imports. The driver's list has those of its tests too.
func ownImports(pass *analysis.Pass, pkg *program.Package) (facts []*Sources) {
	paths := pkg.ImportPaths()
	for _, imported := range pass.Pkg.Imports() {
		fact := new(Sources)
		if slices.Contains(paths, imported.Path()) && pass.ImportPackageFact(imported, fact) && len(fact.Modules) > 0 {
			facts = append(facts, fact)
		}
	}
	return facts
}

// newUnit loads the imports of pkg if they may matter to it. The fact is nil for a command, which nothing imports.
func newUnit(pkg *program.Package, module Module, imports []*Sources) (*unit, *Sources) {
	var below []engine.Summary
	for _, fact := range imports {
		below = append(below, fact.Summary)
	}
	u, known := &unit{pkg: pkg}, indexOf(imports...)
	if engine.MayMatter(pkg.Files, below) {
		loadImports(pkg, module, known)
		u.builder = engine.NewBuilder(false)
	}
	if pkg.IsMain() {
		return u, nil
	}
	known.add(module, describe(pkg.Folder, pkg.Files))
	fact := &Sources{Modules: known.byModule()}
	if u.builder != nil {
		fact.Summary = u.builder.Summarize(pkg)
	} else {
		fact.Summary = engine.Merge(below)
	}
	return u, fact
}
