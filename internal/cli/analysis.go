package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/source"
)

// An analysis is everything that one pass over a checkout found.
type analysis struct {
	*Process
	opts   *options
	loaded *source.Result
	// results has an entry for each package that the patterns name.
	results []*check.Result

	manifests   *manifest.Result // nil if none were read
	deployments []*deploy.Deployment
	// lockChanges are the findings of lockchange that are in manifests.
	lockChanges []rules.Finding

	// These are as in a ledger.
	problems  []string
	unchecked []report.Unchecked
}

func (p *Process) analyse(opts *options) *analysis {
	a := &analysis{Process: p, opts: opts}
	files := source.Within(a.readable())
	if opts.copy != nil {
		files = source.Redirected(files, opts.copy.Surrounding)
	}
	a.loaded = source.Load(source.Options{
		FS: files, Getenv: os.Getenv, Dir: opts.home, Patterns: opts.patterns, Full: opts.load == "full",
		Tags: strings.Fields(strings.ReplaceAll(opts.tags, ",", " ")),
	})
	for _, problem := range a.loaded.Problems {
		if problem.File == "" || !opts.excludes(problem.File) {
			a.addProblem(problem.File, problem.Line, problem.Column, problem.Cause)
		}
	}
	for _, file := range a.loaded.Templates {
		a.addUnjudged(file, 0, "skipped: the module is a template; check what is made from it, or exclude it")
	}
	a.results = check.Packages(engine.NewBuilder(opts.exhaustive), a.loaded.Packages, analyzers.Rules(), opts.settings)
	for _, result := range a.results {
		a.addUnchecked(result.Model)
		a.addWithheld(result.Withheld)
	}
	return a
}

// sites returns the fullest views of each site that is wanted, in source order.
func (a *analysis) sites() (wanted [][]*election.Site) {
	var models []*election.Model
	named := map[string]bool{} // the files of the packages that the patterns name
	for _, result := range a.results {
		models = append(models, result.Model)
		for _, file := range result.Package.Files {
			named[file.Path] = true
		}
	}
	for _, views := range election.FullestViews(models) {
		// A site in an import is wanted, but not one beside a file that a pattern singles out.
		if file := views[0].Pos.File; !a.opts.excludes(file) && (a.loaded.Selects(file) || !named[file]) {
			wanted = append(wanted, views)
		}
	}
	slices.SortFunc(wanted, func(x, y []*election.Site) int {
		first, second := x[0].Pos, y[0].Pos
		return cmp.Or(cmp.Compare(a.relative(first.File), a.relative(second.File)), cmp.Compare(first.Offset, second.Offset))
	})
	return wanted
}

// isWhole reports whether every file of a package was read, but for those that the user has excluded.
func (a *analysis) isWhole(pkg *program.Package) bool {
	if !pkg.Incomplete {
		return true
	}
	for _, problem := range a.loaded.Problems {
		if filepath.Dir(problem.File) == filepath.Dir(pkg.Files[0].Path) && !a.opts.excludes(problem.File) {
			return false
		}
	}
	return true
}

// shows reports whether findings in a Go file are wanted.
func (a *analysis) shows(file string) bool {
	return a.loaded.Selects(file) && !a.opts.excludes(file)
}
