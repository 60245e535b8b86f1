package passes

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

// ForRules returns an analyzer for each rule, which judges the result of model,
// an analyzer from NewModelAnalyzer. cfg is read when they run, so that flags can
// still change it. With named, each message starts with its rule.
func ForRules(model *analysis.Analyzer, all []rules.Rule, cfg *config.Config, named bool) []*analysis.Analyzer {
	judged := newJudgedAnalyzer(model, all, cfg)
	var analyzers []*analysis.Analyzer
	for _, rule := range all {
		run := func(pass *analysis.Pass) (any, error) {
			d := pass.ResultOf[judged].(*docket)
			if err := d.failure.Swap(nil); err != nil {
				return nil, *err
			}
			for _, finding := range d.findings(rule, all, pass.ResultOf[model].(*election.Model)) {
				if named {
					finding.Message = rule.Name + ": " + finding.Message
				}
				pass.Report(diagnostic(pass, finding))
			}
			return nil, nil
		}
		analyzers = append(analyzers, &analysis.Analyzer{
			Name: rule.Name, Doc: rule.Doc(), Requires: []*analysis.Analyzer{model, judged}, RunDespiteErrors: true, Run: run,
		})
	}
	return analyzers
}

// findings returns what one of all the rules has to report.
func (d *docket) findings(rule rules.Rule, all []rules.Rule, model *election.Model) (shown []rules.Finding) {
	if d.pkg == nil {
		return nil
	}
	// A fix is checked together with those of the other rules, since a driver may apply them all.
	together := []rules.Rule{rule}
	if rule.Fixes {
		together = slices.DeleteFunc(slices.Clone(all), func(other rules.Rule) bool { return !other.Fixes })
	}
	for _, finding := range check.New(d.pkg, d.settings, d.judged).Run(together, model) {
		// These drivers fail on whatever is reported, so what should not fail is left out.
		if finding.Rule == rule.Name && d.settings.Fails(finding.Severity) && !d.settings.Excludes(finding.Pos.Name) {
			shown = append(shown, finding)
		}
	}
	return shown
}

func diagnostic(pass *analysis.Pass, finding rules.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: Pos(pass, finding.Pos), Category: finding.Rule, Message: finding.Message}
	written, _ := userFileAt(pass, finding.Pos)
	// A driver would apply the edits to cgo's output, and not to the user's file.
	if finding.Fix == nil || written.translated {
		return d
	}
	file, fix := pass.Fset.File(d.Pos), analysis.SuggestedFix{Message: finding.Fix.Description}
	for _, edit := range finding.Fix.Edits {
		fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text)})
	}
	d.SuggestedFixes = []analysis.SuggestedFix{fix}
	return d
}
