package cli

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/directive"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/rules/deployed"
)

// readManifests joins the manifests to the programs. Without a program that elects, it looks for none.
func (a *analysis) readManifests() {
	var programs []*deploy.Program
	for _, result := range a.results {
		if pkg := result.Model.Package; pkg.IsMain() && !a.loaded.Incomplete[pkg] {
			programs = append(programs, deploy.NewProgram(result.Model))
		}
	}
	named := slices.Clone(a.opts.manifests)
	switch {
	case slices.Contains(named, "none"):
		return
	case len(named) > 0:
		for i, path := range named {
			if path != "-" {
				named[i] = a.absolute(path)
			}
		}
		a.manifests = manifest.Read(named, a.Stdin)
	case slices.ContainsFunc(programs, func(p *deploy.Program) bool { return p.Run != nil }):
		a.manifests = manifest.Discover(a.Dir, manifest.Options{Skip: a.unshipped(programs), Exhaustive: a.opts.exhaustive})
	default:
		return
	}
	for _, problem := range a.manifests.Errors {
		a.problems = append(a.problems, a.located(problem.Pos.File, problem.Pos.Line, 0, problem.Cause))
	}
	for _, problem := range a.manifests.Warnings {
		a.warnings = append(a.warnings, "warning: skipped "+a.located(problem.Pos.File, problem.Pos.Line, 0, problem.Cause))
	}
	a.deployments = deploy.Join(a.manifests.Bundles, programs, func(file string) bool {
		return len(named) > 0 || slices.ContainsFunc(a.opts.patterns, func(pattern string) bool {
			root, deep := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
			return deep && filepath.IsLocal(relativeTo(a.absolute(root), file))
		})
	})
}

// unshipped returns the test for what is not the current deployment: excluded
// paths, tests and tools with no operator of their own, and past releases.
func (a *analysis) unshipped(programs []*deploy.Program) func(string) bool {
	release := regexp.MustCompile(`(^|[-_.])v?\d+\.\d+(\.\d+)?($|[-_.])`)
	return func(path string) bool {
		holdsOperator := func(p *deploy.Program) bool {
			return p.Run != nil && strings.HasPrefix(p.Package.Files[0].Path, path+string(filepath.Separator))
		}
		name := filepath.Base(path)
		return path != a.Dir && (a.opts.excludes(path) || (deploy.IsAside(name) || release.MatchString(name)) && !slices.ContainsFunc(programs, holdsOperator))
	}
}

func (a *analysis) manifestFindings() (findings []report.Finding) {
	if a.manifests == nil {
		return nil
	}
	settings := a.opts.settings
	add := func(rule string, severity rules.Severity, message string, pos manifest.Position, site *report.Place) {
		if settings.Runs(rule) && !a.opts.excludes(pos.File) {
			line := a.manifests.Line(pos.File, pos.Line)
			value, _, _ := strings.Cut(line[min(max(pos.Column-1, 0), len(line)):], " #")
			findings = append(findings, report.Finding{
				Rule: rule, Severity: string(settings.Severity(rule, severity)), Message: message, Site: site,
				File: a.relative(pos.File), Line: pos.Line, Column: pos.Column, Source: line, Width: len(strings.TrimSpace(value)),
			})
		}
	}
	files := a.manifests.FilesWith(directive.Marker)
	directives := map[string][]*directive.Directive{}
	for _, file := range files {
		directives[file] = directive.InYAML(a.manifests.Lines(file))
	}
	for _, f := range deployed.Judge(a.deployments, settings.Options) {
		if !directive.Suppresses(directives[f.Pos.File], f.Rule, f.Pos.Line) {
			var site *report.Place
			if f.Site != nil {
				site = a.place(a.loaded.Program.Locate(f.Site.Pos))
			}
			add(f.Rule, f.Severity, f.Message, f.Pos, site)
		}
	}
	for _, file := range files {
		for _, d := range directives[file] {
			message := d.Problem
			if message == "" && a.opts.unused {
				message = d.Unused(settings.Runs)
			}
			if message != "" {
				add(rules.Directive, rules.Warning, message, manifest.Position{File: file, Line: d.Line, Column: d.Column}, nil)
			}
		}
	}
	return findings
}
