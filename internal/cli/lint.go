package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"

	"golang.org/x/term"

	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/legacy/program"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
)

func (p *Process) lint(args []string) (int, error) {
	opts, err := p.options(args, "text", "json", "sarif", "github")
	if err != nil {
		return exitFailed, err
	}
	a := p.analyse(opts)
	fixed := 0
	if opts.fix && !opts.diff {
		if fixed, err = a.applyFixes(); err != nil {
			return exitFailed, err
		}
		if fixed > 0 {
			a = p.analyse(opts)
		}
	}
	a.readManifests()
	findings := a.findings()
	if opts.diff {
		err = a.writeDiff()
	} else {
		err = a.write(findings)
	}
	if err != nil {
		return exitFailed, err
	}
	status := exitClean
	if slices.ContainsFunc(findings, func(f report.Finding) bool { return opts.settings.Fails(rules.Severity(f.Severity)) }) {
		status = exitFindings
	}
	return a.finish(outcome(findings, fixed), status), nil
}

func outcome(findings []report.Finding, fixed int) string {
	text := "no findings"
	if len(findings) > 0 {
		text = count(len(findings), "finding")
	}
	if fixable := len(slices.DeleteFunc(slices.Clone(findings), func(f report.Finding) bool { return f.Fix == nil })); fixable > 0 {
		text += fmt.Sprintf(", %d fixable with -fix", fixable)
	}
	if fixed > 0 {
		text += fmt.Sprintf(", after fixing %d", fixed)
	}
	return text
}

// sourceFindings returns the findings in Go files that are to be shown.
func (a *analysis) sourceFindings() (findings []check.Finding) {
	for _, result := range a.results {
		all := result.Findings
		if a.opts.unused && a.opts.settings.Runs(rules.Directive) {
			all = slices.Concat(all, result.UnusedDirectives(a.opts.settings))
		}
		// A file that could not be read may hold what makes a fix unsafe.
		complete := len(all) == 0 || !slices.ContainsFunc(program.Closure(result.Model.Package), func(pkg *program.Package) bool { return a.loaded.Incomplete[pkg] })
		for _, finding := range all {
			if !complete {
				finding.Fix = nil
			}
			if a.shows(finding.At.File) && !finding.HasNolint() {
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

func (a *analysis) findings() []report.Finding {
	findings := a.manifestFindings()
	token := regexp.MustCompile("^(?://.*|`[^`]*`|\"[^\"]*\"|[&*!]?[\\pL\\pN_.]+)")
	for _, f := range a.sourceFindings() {
		line, _, _ := bytes.Cut(f.At.File.Text()[f.At.Offset-f.At.Column+1:], []byte("\n"))
		line = bytes.TrimSuffix(line, []byte("\r"))
		finding := report.Finding{
			Rule: f.Rule, Severity: string(f.Severity), Message: f.Message, Site: a.place(f.Site),
			File: a.relative(f.At.File.Path), Line: f.At.Line, Column: f.At.Column,
			Source: string(line), Width: len(token.Find(line[f.At.Column-1:])),
		}
		if f.Fix != nil {
			finding.Fix = &report.Fix{Description: f.Fix.Description, Edits: edits(f.Fix)}
		}
		findings = append(findings, finding)
	}
	slices.SortStableFunc(findings, func(x, y report.Finding) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line), cmp.Compare(x.Column, y.Column), cmp.Compare(x.Rule, y.Rule))
	})
	return findings
}

func (p *Process) place(at program.Location) *report.Place {
	if at.File == nil {
		return nil
	}
	return &report.Place{File: p.relative(at.File.Path), Line: at.Line}
}

func (a *analysis) write(findings []report.Finding) error {
	run := report.Run{Version: version(), Findings: findings, Problems: a.problems}
	switch a.opts.format {
	case "json":
		return report.JSON(a.Stdout, run)
	case "github":
		return report.GitHub(a.Stdout, run)
	case "sarif":
		for _, rule := range rules.All() {
			severity := a.opts.settings.Severity(rule.Name, rule.Severity)
			run.Rules = append(run.Rules, report.Rule{Name: rule.Name, Severity: string(severity), Summary: rule.Summary(), Help: rule.Doc()})
		}
		return report.SARIF(a.Stdout, run)
	}
	file, isFile := a.Stdout.(*os.File)
	return report.Text(a.Stdout, run, isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}
