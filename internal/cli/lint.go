package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
)

func (p *Process) lint(args []string) (int, error) {
	opts, err := p.options(args, "text", "json", "sarif", "github")
	if err != nil {
		return exitFailed, err
	}
	var all verdict
	total, err := p.eachCheckout(opts, func(opts *options) (ledger, error) { return p.lintCheckout(opts, &all) })
	if err != nil {
		return exitFailed, err
	}
	slices.SortStableFunc(all.findings, func(x, y report.Finding) int { return cmp.Compare(x.File, y.File) })
	if !opts.diff {
		if err := p.write(opts, report.Run{Version: version(), Findings: all.findings, Problems: total.problems, Unchecked: total.unchecked}); err != nil {
			return exitFailed, err
		}
	}
	status := exitClean
	if all.fails {
		status = exitFindings
	}
	return p.finish(total, all.summary(opts.since), status, opts.strict), nil
}

// A verdict is what a run has found in all its checkouts.
type verdict struct {
	findings []report.Finding
	fails    bool
	// fixed counts the findings that -fix has mended, and older those that -since has left out.
	fixed, older int
}

func (p *Process) lintCheckout(opts *options, all *verdict) (ledger, error) {
	var before *baseline
	var err error
	if opts.since != "" {
		if before, err = p.baselineOf(opts); err != nil {
			return ledger{}, fmt.Errorf("-since %s: %w", opts.since, err)
		}
	}
	a := p.analyse(opts)
	if opts.fix && !opts.diff {
		fixed, failures, err := a.applyFixes()
		if err != nil {
			return ledger{}, err
		}
		if all.fixed += fixed; fixed > 0 {
			a = p.analyse(opts)
		}
		a.problems = append(a.problems, failures...)
	}
	a.readManifests()
	a.judgeRepository(before)
	findings := a.findings()
	if before != nil {
		if err := <-before.removed; err != nil {
			return ledger{}, fmt.Errorf("-since %s: %w", opts.since, err)
		}
		added := before.leaveOut(a, findings)
		all.older, findings = all.older+len(findings)-len(added), added
	}
	for _, finding := range findings {
		all.findings, all.fails = append(all.findings, finding), all.fails || opts.settings.Fails(rules.Severity(finding.Severity))
	}
	if opts.diff {
		err = a.writeDiff()
	}
	return a.tally(), err
}

func (v *verdict) summary(since string) string {
	text := "no findings"
	if len(v.findings) > 0 {
		text = count(len(v.findings), "finding")
	}
	if since != "" {
		text += " since " + since
	}
	if v.older > 0 {
		text += fmt.Sprintf(" (and %d from before)", v.older)
	}
	fixable := 0
	for _, f := range v.findings {
		if f.Fix != nil {
			fixable++
		}
	}
	if fixable > 0 {
		text += fmt.Sprintf(", %d fixable with -fix", fixable)
	}
	if v.fixed > 0 {
		text += fmt.Sprintf(", after fixing %d", v.fixed)
	}
	return text
}

func (p *Process) write(opts *options, run report.Run) error {
	for _, rule := range allRules() {
		severity := opts.settings.Severity(rule.Name, rule.Severity)
		run.Rules = append(run.Rules, report.Rule{Name: rule.Name, Severity: string(severity), Summary: rule.Summary(), Help: rule.Doc(), IsAdvice: rule.IsAdvice})
	}
	switch {
	case opts.format == "json":
		return report.JSON(p.Stdout, run)
	case opts.format == "github":
		return report.GitHub(p.Stdout, run)
	case opts.format == "sarif":
		return report.SARIF(p.Stdout, run)
	case p.Columns > 0:
		return report.Terminal(p.Stdout, run, p.Columns, os.Getenv("NO_COLOR") == "")
	}
	return report.Text(p.Stdout, run)
}
