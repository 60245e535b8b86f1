package cli

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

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
}

// baselineOf analyses the revision with today's settings. What it lacks, such as a folder that a pattern names, has no findings.
func (p *Process) baselineOf(opts *options) (_ *baseline, err error) {
	old, err := revision.Export(opts.home, opts.since, mayBeRead)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, old.Remove()) }()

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
	return b, nil
}

// movedOptions returns the options with each path in the repository turned into that of the copy.
func (p *Process) movedOptions(opts *options, old *revision.Copy) *options {
	moved := *opts
	moved.home, moved.excludeRoot = old.Counterpart(opts.home), old.Counterpart(opts.excludeRoot)
	moved.patterns, moved.manifests, moved.helm.Values = nil, nil, nil
	for _, pattern := range opts.patterns {
		if p.patternDir(pattern) != "" {
			dir, isDeep := strings.CutSuffix(pattern, "/...")
			if pattern = old.Counterpart(p.absolute(dir)); isDeep {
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

// mayBeRead leaves out what is often most of a repository, and can change no finding.
func mayBeRead(name string) bool {
	unread := []string{".md", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".mp4"}
	isVendored := strings.Contains("/"+name, "/vendor/") && path.Ext(name) == ".go"
	return !isVendored && !strings.HasSuffix(name, "_test.go") && !slices.Contains(unread, path.Ext(name))
}

// leaveOut returns the findings that the revision lacks, and drops from the analysis the unchecked places that it has too.
func (b *baseline) leaveOut(a *analysis, findings []report.Finding) []report.Finding {
	findings, a.unchecked = report.Added(b.findings, findings), report.AddedUnchecked(b.unchecked, a.unchecked)
	var files []string
	for _, finding := range findings {
		files = append(files, a.absolute(finding.File))
	}
	for _, unchecked := range a.unchecked {
		files = append(files, a.absolute(unchecked.File))
	}
	// A build's output is in no revision, and would be new every time.
	ignored := b.repository.Ignored(files)
	a.unchecked = slices.DeleteFunc(a.unchecked, func(u report.Unchecked) bool { return !u.IsProblem && slices.Contains(ignored, a.absolute(u.File)) })
	return slices.DeleteFunc(findings, func(f report.Finding) bool { return slices.Contains(ignored, a.absolute(f.File)) })
}
