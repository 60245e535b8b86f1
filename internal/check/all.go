package check

import (
	"maps"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/rules"
)

// A Result is the outcome of checking a package.
type Result struct {
	*Checker
	Model    *election.Model
	Findings []rules.Finding
}

// Packages checks some packages in parallel, each after its imports as go vet
// does, and returns a result for each of those that were given.
func Packages(builder *engine.Builder, packages []*program.Package, all []rules.Rule, settings *config.Settings) []*Result {
	type job struct {
		order  int
		done   chan struct{}
		result Result
	}
	closure := program.Closure(packages...)
	jobs := map[*program.Package]*job{}
	for i, pkg := range closure {
		jobs[pkg] = &job{order: i, done: make(chan struct{})}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, pkg := range closure {
		group.Go(func() error {
			this := jobs[pkg]
			defer close(this.done)
			model := builder.Build(pkg)
			judged := map[string]bool{}
			for _, imported := range pkg.Imports {
				if earlier := jobs[imported]; earlier.order < this.order { // else they form a cycle
					<-earlier.done
					maps.Copy(judged, earlier.result.Judged)
				}
			}
			checker := New(pkg, settings, judged)
			this.result = Result{checker, model, checker.Run(all, model)}
			return nil
		})
	}
	_ = group.Wait() // no job fails
	results := make([]*Result, len(packages))
	for i, pkg := range packages {
		results[i] = &jobs[pkg].result
	}
	return results
}
