package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"

	"golang.org/x/term"

	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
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
		var failures []string
		if fixed, failures, err = a.applyFixes(); err != nil {
			return exitFailed, err
		}
		if fixed > 0 {
			a = p.analyse(opts)
		}
		a.problems = append(a.problems, failures...)
	}
	a.readManifests()
	a.judgeRepository()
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
	fixable := 0
	for _, f := range findings {
		if f.Fix != nil {
			fixable++
		}
	}
	if fixable > 0 {
		text += fmt.Sprintf(", %d fixable with -fix", fixable)
	}
	if fixed > 0 {
		text += fmt.Sprintf(", after fixing %d", fixed)
	}
	return text
}

// A sourceFinding is a finding with the Go file that it is in.
type sourceFinding struct {
	rules.Finding
	file *program.File
}

// sourceFindings returns the findings in Go files that are to be shown.
func (a *analysis) sourceFindings() (findings []sourceFinding) {
	for _, result := range a.results {
		all := result.Findings
		if a.opts.unused && a.opts.settings.Runs(rules.Directive) {
			all = slices.Concat(all, result.UnusedDirectives())
		}
		for _, finding := range all {
			if a.shows(finding.Pos.File) && !result.HasNolint(finding) {
				findings = append(findings, sourceFinding{finding, result.FileOf(finding)})
			}
		}
	}
	return findings
}

// findings returns all that is to be printed, in order.
func (a *analysis) findings() []report.Finding {
	findings := a.manifestFindings()
	token := regexp.MustCompile("^(?://.*|`[^`]*`|\"[^\"]*\"|[&*!]?[\\pL\\pN_.]+)")
	for _, f := range a.sourceFindings() {
		line, _, _ := bytes.Cut(f.file.Text[f.Pos.Offset-f.Pos.Column+1:], []byte("\n"))
		line = bytes.TrimSuffix(line, []byte("\r"))
		findings = append(findings, a.printable(f.Finding, string(line), len(token.Find(line[f.Pos.Column-1:]))))
	}
	slices.SortStableFunc(findings, func(x, y report.Finding) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line), cmp.Compare(x.Column, y.Column), cmp.Compare(x.Rule, y.Rule))
	})
	return findings
}

// printable adds to a finding its line of text, and how many bytes of that to underline.
func (p *Process) printable(f rules.Finding, line string, width int) report.Finding {
	shown := report.Finding{
		Rule: f.Rule, Severity: string(f.Severity), Message: f.Message,
		File: p.relative(f.Pos.File), Line: f.Pos.Line, Column: f.Pos.Column, Source: line, Width: width,
	}
	if f.Site != nil {
		shown.Site = p.place(f.Site.Pos)
	}
	if f.Fix != nil {
		shown.Fix = &report.Fix{Description: f.Fix.Description, Edits: edits(f.Fix)}
	}
	return shown
}

func (p *Process) place(pos place.Position) *report.Place {
	if !pos.IsValid() {
		return nil
	}
	return &report.Place{File: p.relative(pos.File), Line: pos.Line}
}

func (a *analysis) write(findings []report.Finding) error {
	run := report.Run{Version: version(), Findings: findings, Problems: a.problems, Unchecked: a.unchecked}
	switch a.opts.format {
	case "json":
		return report.JSON(a.Stdout, run)
	case "github":
		return report.GitHub(a.Stdout, run)
	case "sarif":
		for _, rule := range allRules() {
			severity := a.opts.settings.Severity(rule.Name, rule.Severity)
			run.Rules = append(run.Rules, report.Rule{Name: rule.Name, Severity: string(severity), Summary: rule.Summary(), Help: rule.Doc()})
		}
		return report.SARIF(a.Stdout, run)
	}
	file, isFile := a.Stdout.(*os.File)
	return report.Text(a.Stdout, run, isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}
