package check

import (
	"slices"

	"github.com/lelint/lelint/internal/mend"
	"github.com/lelint/lelint/internal/rules"
)

// Mend gives findings the fixes that they want, as far as those are safe and
// type-check together. So it must get the findings of every rule that has fixes.
func (c *Checker) Mend(findings []rules.Finding) {
	var proposed []*mend.Fix
	for i := range findings {
		finding := &findings[i]
		if finding.Wants.IsZero() {
			continue
		}
		var whyNot string
		if finding.Fix, whyNot = c.propose(*finding); finding.Fix != nil {
			proposed = append(proposed, finding.Fix)
		} else {
			withhold(finding, whyNot)
		}
	}
	if len(proposed) == 0 {
		return
	}
	verified := mend.Verified(c.Package, proposed)
	for i := range findings {
		if fix := findings[i].Fix; fix != nil && !slices.Contains(verified, fix) {
			withhold(&findings[i], "the result would not compile")
		}
	}
}

func (c *Checker) propose(finding rules.Finding) (fix *mend.Fix, whyNot string) {
	if finding.Wants.Release {
		fix, whyNot = mend.Release(c.Package, finding.Site)
	} else {
		fix = mend.Flags(c.Package, finding.Site, finding.Wants.Flags)
	}
	// golangci-lint applies every edit to the file of the finding.
	if fix != nil && fix.File != c.FileOf(finding) {
		return nil, "the options are in another file"
	}
	return fix, whyNot
}

// withhold takes a finding's fix away. Only for release does the message say
// why, since the reason may also make it unsafe to do by hand.
func withhold(finding *rules.Finding, whyNot string) {
	finding.Fix = nil
	if finding.Wants.Release && whyNot != "" {
		finding.Message += "; no automatic fix: " + whyNot
	}
}
