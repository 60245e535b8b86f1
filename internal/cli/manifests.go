package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/directive"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
)

// programs returns the commands of which every file was read.
func (a *analysis) programs() (programs []*deploy.Program) {
	for _, result := range a.results {
		if pkg := result.Package; pkg.IsMain() && a.isWhole(pkg) {
			programs = append(programs, deploy.NewProgram(pkg, result.Model))
		}
	}
	return programs
}

// readManifests joins the manifests to the programs.
func (a *analysis) readManifests() {
	programs := a.programs()
	named := slices.Clone(a.opts.manifests)
	repository := a.repository(programs)
	opts := manifest.Options{
		Root: repository.Root, HelmValues: a.opts.helm.Values, HelmSet: a.opts.helm.Set, Exhaustive: a.opts.exhaustive,
		Runs: func(b *manifest.Bundle) (surely, maybe bool) {
			deployments, unjudged := deploy.Join([]*manifest.Bundle{b}, repository)
			surely = deploy.RunsSidecar(b) || len(deployments) > 0
			return surely, surely || len(unjudged) > 0
		},
	}
	switch {
	case slices.Contains(named, "none"):
		return
	case len(named) > 0:
		for i, path := range named {
			if path != "-" {
				named[i] = a.absolute(path)
			}
		}
		a.manifests = manifest.Read(named, a.Stdin, opts)
	default:
		unshipped := deploy.Unshipped(programs)
		opts.Skip = func(path string) bool { return path != a.opts.home && (a.opts.excludes(path) || unshipped(path)) }
		a.manifests = manifest.Discover(a.opts.home, opts)
		// Without a program that elects, only a standard sidecar can, and what was skipped is of no concern.
		elects := slices.ContainsFunc(programs, func(p *deploy.Program) bool { return p.Main != nil })
		if !elects && !slices.ContainsFunc(a.manifests.Bundles, deploy.RunsSidecar) {
			a.manifests = nil
			return
		}
	}
	for _, problem := range a.manifests.Errors {
		a.addProblem(problem.Pos.File, problem.Pos.Line, 0, problem.Cause)
	}
	for _, problem := range a.manifests.Warnings {
		a.addUnjudged(problem.Pos.File, problem.Pos.Line, "skipped: "+problem.Cause)
	}
	a.join(repository)
	for _, problem := range deploy.UnjudgedRights(a.deployments) {
		if a.opts.settings.Runs("leaserbac") {
			a.addUnjudged(problem.Pos.File, problem.Pos.Line, problem.Cause)
		}
	}
}

// isBelowPattern reports whether a pattern that ends in /... takes in the folder of a file.
func (a *analysis) isBelowPattern(file string) bool {
	for _, pattern := range a.opts.patterns {
		if root, deep := strings.CutSuffix(filepath.ToSlash(pattern), "/..."); deep && filepath.IsLocal(relativeTo(a.absolute(root), file)) {
			return true
		}
	}
	return false
}

func (a *analysis) manifestFindings() (findings []report.Finding) {
	if a.manifests == nil {
		return nil
	}
	settings := a.opts.settings
	add := func(f rules.Finding) {
		if settings.Runs(f.Rule) && !a.opts.excludes(f.Pos.File) {
			line := a.manifests.Line(f.Pos.File, f.Pos.Line)
			value, _, _ := strings.Cut(line[min(max(f.Pos.Column-1, 0), len(line)):], " #")
			f.Severity = settings.Severity(f.Rule, f.Severity)
			findings = append(findings, a.printable(f, line, len(strings.TrimSpace(value))))
		}
	}
	files := a.manifests.FilesWith(directive.Prefix)
	directives := map[string][]*directive.Directive{}
	for _, file := range files {
		directives[file] = directive.InYAML(a.manifests.Lines(file))
	}
	for _, f := range append(deploy.Judge(a.manifests.Bundles, a.deployments, analyzers.Rules(), settings.Options), a.lockChanges...) {
		if !directive.Suppresses(directives[f.Pos.File], f.Rule, f.Pos.Line) {
			add(f)
		}
	}
	for _, file := range files {
		for _, d := range directives[file] {
			message := d.Problem
			if message == "" && a.opts.unused {
				message = d.Unused(settings.Runs)
			}
			if message != "" {
				add(deploy.NewFinding(rules.Directive, rules.Warning, message, manifest.Position{File: file, Line: d.Line, Column: d.Column}, nil))
			}
		}
	}
	return findings
}
