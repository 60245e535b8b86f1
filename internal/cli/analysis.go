package cli

import (
	"fmt"
	"go/token"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/program"
	"github.com/lelint/lelint/internal/legacy/source"
	"github.com/lelint/lelint/internal/manifest"
)

// An analysis is everything that one pass over the repository found.
type analysis struct {
	*Process
	opts   *options
	loaded *source.Result
	// results has an entry for each package that the patterns name.
	results []*check.Result

	manifests   *manifest.Result // nil if none were read
	deployments []*deploy.Deployment

	// problems are what could not be checked; warnings do not change the exit status.
	problems, warnings []string
}

func (p *Process) analyse(opts *options) *analysis {
	a := &analysis{Process: p, opts: opts}
	a.loaded = source.Load(source.Options{
		Dir: p.Dir, Patterns: opts.patterns, Full: opts.load == "full",
		Tags: strings.Fields(strings.ReplaceAll(opts.tags, ",", " ")),
	})
	for _, problem := range a.loaded.Problems {
		if problem.File == "" || !opts.excludes(problem.File) {
			a.problems = append(a.problems, a.located(problem.File, problem.Line, problem.Column, problem.Cause))
		}
	}
	a.checkPackages()
	return a
}

func (p *Process) located(file string, line, column int, text string) string {
	switch {
	case file == "":
		return text
	case line == 0:
		return fmt.Sprintf("%s: %s", p.relative(file), text)
	case column == 0:
		return fmt.Sprintf("%s:%d: %s", p.relative(file), line, text)
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.relative(file), line, column, text)
}

// checkPackages checks each package after its imports, as go vet does.
func (a *analysis) checkPackages() {
	type job struct {
		order  int
		done   chan struct{}
		result *check.Result
	}
	packages := program.Closure(a.loaded.Packages...)
	jobs := map[*program.Package]*job{}
	for i, pkg := range packages {
		jobs[pkg] = &job{order: i, done: make(chan struct{})}
	}
	builder := election.NewBuilder(a.opts.exhaustive)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, pkg := range packages {
		group.Go(func() error {
			defer close(jobs[pkg].done)
			judged := map[string]bool{}
			for _, imported := range pkg.Imports {
				if earlier := jobs[imported]; earlier.order < i { // else they form a cycle
					<-earlier.done
					maps.Copy(judged, earlier.result.Judged)
				}
			}
			jobs[pkg].result = check.Package(builder, pkg, a.opts.settings, judged)
			return nil
		})
	}
	_ = group.Wait() // no job fails
	for _, pkg := range a.loaded.Packages {
		a.results = append(a.results, jobs[pkg].result)
		model := jobs[pkg].result.Model
		a.problems = a.appendAt(a.problems, model.Unfinished, check.LimitCause())
		a.warnings = a.appendAt(a.warnings, model.Vague, "warning: a setting is not judged, because it passes through a helper that is too long to follow")
	}
}

// appendAt adds a line for each place that is not excluded, once.
func (a *analysis) appendAt(lines []string, places []token.Pos, text string) []string {
	for _, pos := range places {
		at := a.loaded.Program.Locate(pos)
		if line := a.located(at.File.Path, at.Line, 0, text); !a.opts.excludes(at.File.Path) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// shows reports whether findings in a Go file are wanted.
func (a *analysis) shows(file *program.File) bool {
	return a.loaded.Selects(file.Path) && !a.opts.excludes(file.Path)
}

// finish prints the problems and the summary, and returns the exit status.
func (a *analysis) finish(outcome string, status int) int {
	for _, line := range slices.Concat(a.warnings, a.problems) {
		a.sayf("%s", line)
	}
	summary := fmt.Sprintf("checked %s in %s", count(len(a.sites()), "site"), count(len(a.results), "package"))
	if m := a.manifests; m != nil && m.Files+m.Templates+len(a.opts.manifests) > 0 {
		summary += fmt.Sprintf(", and %s in %s", count(len(a.deployments), "container"), count(m.Files, "manifest"))
		if m.Templates > 0 {
			summary += fmt.Sprintf(" (%s skipped)", count(m.Templates, "template"))
		}
	}
	if outcome != "" {
		summary += ": " + outcome
	}
	if len(a.problems) > 0 {
		summary, status = summary+"; "+count(len(a.problems), "problem")+" left the check incomplete", exitFailed
	}
	a.sayf("%s", summary)
	return status
}
