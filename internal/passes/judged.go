package passes

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/rules"
)

// Judged is the fact that keeps importers from repeating a finding. It has the
// sorted keys of the mistakes that a package, or one below it, has reported or suppressed.
type Judged struct{ Keys []string }

// AFact marks Judged as a fact.
func (*Judged) AFact() {}

func (j *Judged) String() string { return fmt.Sprintf("judged %d mistakes", len(j.Keys)) }

// A docket is what a rule needs, beside the model, to report on a package.
type docket struct {
	// pkg is nil if there is nothing to report on.
	pkg      *program.Package
	settings *config.Settings
	// judged holds the keys that the imports have judged.
	judged map[string]bool
	// failure is returned by the first rule to run: go vet prints only the
	// errors of the analyzers that it was given.
	failure atomic.Pointer[error]
}

func failed(err error) *docket {
	d := &docket{}
	d.failure.Store(&err)
	return d
}

// newJudgedAnalyzer returns the analyzer that exports Judged for all the rules.
// They cannot each do so, since each would need a type of fact of its own.
func newJudgedAnalyzer(model *analysis.Analyzer, all []rules.Rule, cfg *config.Config) *analysis.Analyzer {
	sources := model.Requires[0]
	return &analysis.Analyzer{
		Name:             "lelintjudged",
		Doc:              "note which mistakes in leader election a package leaves to its importers",
		Requires:         []*analysis.Analyzer{sources, model},
		FactTypes:        []analysis.Fact{new(Judged)},
		ResultType:       reflect.TypeFor[*docket](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			return newDocket(pass, pass.ResultOf[sources].(*unit).pkg, pass.ResultOf[model].(*election.Model), all, cfg), nil
		},
	}
}

func newDocket(pass *analysis.Pass, pkg *program.Package, model *election.Model, all []rules.Rule, cfg *config.Config) *docket {
	for _, unchecked := range model.Unchecked {
		if unchecked.Fatal {
			return failed(fmt.Errorf("%s: %s", unchecked.Pos, unchecked.Reason))
		}
	}
	if pkg == nil {
		return &docket{}
	}
	settings, err := cfg.Validate()
	if err != nil {
		return failed(err)
	}
	d := &docket{pkg: pkg, settings: settings, judged: judgedByImports(pass, pkg)}
	if pkg.IsMain() {
		return d
	}
	checker := check.New(pkg, settings, d.judged)
	for _, rule := range all {
		checker.Judge(rule, model)
	}
	if len(checker.Judged) > 0 {
		pass.ExportPackageFact(&Judged{Keys: slices.Sorted(maps.Keys(checker.Judged))})
	}
	return d
}

func judgedByImports(pass *analysis.Pass, pkg *program.Package) map[string]bool {
	judged, paths := map[string]bool{}, pkg.ImportPaths()
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(Judged); slices.Contains(paths, imported.Path()) && pass.ImportPackageFact(imported, fact) {
			for _, key := range fact.Keys {
				judged[key] = true
			}
		}
	}
	return judged
}
