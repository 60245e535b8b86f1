package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/revision"
)

// A baseline is what -since keeps of the analysis of a revision.
type baseline struct {
	repository *revision.Copy
	findings   []report.Finding
	unchecked  []report.Unchecked
	locks      *deploy.Locks
	// removed gets the outcome of removing the copy.
	removed chan error
}

// baselineOf analyses the revision with today's settings. What it lacks, such as a folder that a pattern names, has no findings.
// The copy is removed in the background, and the caller must wait for that.
func (p *Process) baselineOf(opts *options) (*baseline, error) {
	// An interrupt must not leave the copy behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	old, err := revision.Export(opts.home, opts.since, opts.needOf)
	if err != nil {
		defer stop()
		return nil, unlessInterrupted(ctx, err)
	}
	remove := func() error {
		defer stop()
		return unlessInterrupted(ctx, old.Remove())
	}
	done := make(chan *baseline, 1)
	go func() { done <- p.analyseCopy(opts, old) }()
	select {
	case b := <-done:
		b.removed = make(chan error, 1)
		go func() { b.removed <- remove() }()
		return b, nil
	case <-ctx.Done():
		return nil, remove()
	}
}

// errInterrupted ends the run, and not only the check of one checkout.
var errInterrupted = errors.New("interrupted")

func unlessInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errInterrupted
	}
	return err
}

func (p *Process) analyseCopy(opts *options, old *revision.Copy) *baseline {
	then := *p
	then.Dir = old.Dir
	a := then.analyse(p.movedOptions(opts, old))
	a.readManifests()
	a.judgeRepository(nil)
	b := &baseline{repository: old, findings: a.findings(), locks: deploy.LocksOf(a.programs(), a.deployments, old.Dir)}
	// The two runs are compared by the paths that they show.
	for i := range b.findings {
		b.findings[i].File = p.relative(filepath.Join(old.Root, b.findings[i].File))
	}
	for _, unchecked := range a.unchecked {
		unchecked.File = p.relative(filepath.Join(old.Root, unchecked.File))
		b.unchecked = append(b.unchecked, unchecked)
	}
	b.locks.Detach()
	return b
}

// movedOptions returns the options with each path in the repository turned into that of the copy.
func (p *Process) movedOptions(opts *options, old *revision.Copy) *options {
	moved := *opts
	moved.copy = old
	moved.home, moved.excludeRoot = old.Counterpart(opts.home), old.Counterpart(opts.excludeRoot)
	moved.patterns, moved.manifests, moved.helm.Values = nil, nil, nil
	for _, pattern := range opts.patterns {
		if p.patternDir(pattern) != "" {
			dir, isDeep := strings.CutSuffix(pattern, "/...")
			pattern = old.Counterpart(p.absolute(dir))
			if isDeep {
				pattern += "/..."
			}
		}
		moved.patterns = append(moved.patterns, pattern)
	}
	for _, named := range opts.manifests {
		if named != "none" {
			named = old.Counterpart(p.absolute(named))
		}
		moved.manifests = append(moved.manifests, named)
	}
	for _, values := range opts.helm.Values {
		if counterpart := old.Counterpart(values); has(counterpart, "") {
			values = counterpart
		}
		moved.helm.Values = append(moved.helm.Values, values)
	}
	return &moved
}

// needOf spares the copy what is often most of a repository, and can change no finding.
func (o *options) needOf(name string) revision.Need {
	extension := path.Ext(name)
	isVendored := slices.Contains([]string{".go", ".c", ".h", ".s"}, extension) && strings.Contains("/"+name, "/vendor/")
	switch {
	case strings.HasSuffix(name, "_test.go") || isVendored && o.load != "full":
		return revision.NeedsNothing
	case slices.Contains([]string{".md", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".mp4"}, extension):
		return revision.NeedsName // a kustomization does not build without the files of its ConfigMaps
	}
	return revision.NeedsText
}

// leaveOut returns the findings that the revision lacks, and drops from the analysis the unchecked places that it has too.
// Those in ignored files go as well: a stale build is no part of a change.
func (b *baseline) leaveOut(a *analysis, findings []report.Finding) []report.Finding {
	isIgnored := func(file string) bool { return b.repository.Ignores(a.absolute(file)) }
	a.unchecked = slices.DeleteFunc(report.AddedUnchecked(b.unchecked, a.unchecked), func(u report.Unchecked) bool {
		return !u.IsProblem && isIgnored(u.File)
	})
	return slices.DeleteFunc(report.Added(b.findings, findings), func(f report.Finding) bool { return isIgnored(f.File) })
}
