// Package passes adapts the checks to go/analysis, for go vet and golangci-lint.
package passes

import (
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/rules"
)

// diagnostics are the findings of a package, by rule.
type diagnostics map[string][]analysis.Diagnostic

// An outcome is the engine's result. go vet prints only the errors of the
// analyzers that it was given, so the first rule to run returns the engine's.
type outcome struct {
	found diagnostics
	err   atomic.Pointer[error]
}

// New returns an analyzer for each rule on Go source. cfg is read when they
// run, so that flags can still change it. With named, each message starts with its rule.
func New(cfg *config.Config, named bool) []*analysis.Analyzer {
	engine := &analysis.Analyzer{
		Name:       "lelintmodel",
		Doc:        "work out and judge the leader election of a package",
		FactTypes:  []analysis.Fact{new(Sources)},
		ResultType: reflect.TypeFor[*outcome](),
		Run: func(pass *analysis.Pass) (any, error) {
			found, err := run(pass, cfg)
			result := &outcome{found: found}
			result.err.Store(&err)
			return result, nil
		},
	}
	var analyzers []*analysis.Analyzer
	for _, rule := range rules.All() {
		if rule.OnManifests {
			continue
		}
		analyzers = append(analyzers, &analysis.Analyzer{
			Name: rule.Name, Doc: rule.Doc(), Requires: []*analysis.Analyzer{engine},
			Run: func(pass *analysis.Pass) (any, error) {
				result := pass.ResultOf[engine].(*outcome)
				if err := result.err.Swap(nil); err != nil && *err != nil {
					return nil, *err
				}
				for _, d := range result.found[rule.Name] {
					if named {
						d.Message = rule.Name + ": " + d.Message
					}
					pass.Report(d)
				}
				return nil, nil
			},
		})
	}
	return analyzers
}

func run(pass *analysis.Pass, cfg *config.Config) (diagnostics, error) {
	dir := packageDir(pass)
	if pass.Module == nil || !IsOwn(pass.Module.Path, pass.Module.Version, dir) {
		exportVersions(pass, dir)
		return nil, nil
	}
	settings, err := cfg.Validate()
	if err != nil {
		return nil, err
	}
	fact, files, err := gatherSources(pass)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	pkg := fact.program(pass.Pkg.Path())
	pkg.Others = sync.OnceValue(func() [][]byte { return readOthers(pass) })
	result := check.Package(election.NewBuilder(false), pkg, settings, fact.judged())
	if len(result.Model.Unfinished) > 0 {
		return nil, fmt.Errorf("%s: %s", pkg.Program.Label(result.Model.Unfinished[0]), check.LimitCause())
	}
	if !pkg.IsMain() {
		fact.setJudged(result.Judged)
		pass.ExportPackageFact(fact)
	}
	found := diagnostics{}
	for _, finding := range result.Findings {
		file := files[finding.At.File.Path]
		name := filepath.Base(pass.Fset.Position(file.Pos(finding.At.Offset)).Filename)
		// These drivers fail on whatever is reported, so what should not fail is left out.
		if settings.Fails(finding.Severity) && !settings.Excludes(path.Join(pkg.Folder, name)) {
			found[finding.Rule] = append(found[finding.Rule], diagnostic(file, finding))
		}
	}
	return found, nil
}

func diagnostic(file *token.File, finding check.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: file.Pos(finding.At.Offset), Category: finding.Rule, Message: finding.Message}
	if finding.Fix != nil {
		fix := analysis.SuggestedFix{Message: finding.Fix.Description}
		for _, edit := range finding.Fix.Edits {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return d
}

// packageDir returns the directory of the package's source, which cgo's output only names in //line comments.
func packageDir(pass *analysis.Pass) string {
	for _, file := range pass.Files {
		if name := pass.Fset.Position(file.Package).Filename; strings.HasSuffix(name, ".go") && !strings.HasPrefix(filepath.Base(name), "_cgo") {
			return filepath.Dir(name)
		}
	}
	return ""
}
