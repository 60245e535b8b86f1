package cli

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
)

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
