// Package check turns what the rules find in a package's model into what is
// reported. Every driver goes through it, and so reports the same.
//
// A model includes what the package's imports do, so one mistake can show in
// several packages. It is reported by the first package that can tell it is one:
// at the thing to change if that is in the package, and otherwise at the call
// that leads there. The keys of the mistakes that a package has judged are handed
// to its importers, which stay silent about them.
//
// A finding that a lelint:ignore comment covers counts as judged, and is dropped.
// Those that remain get the fixes that they ask for, where package mend can
// prove them safe.
package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/rules"
)

// A Checker runs rules on one package. It is not safe for concurrent use.
type Checker struct {
	Package *program.Package
	// Judged holds the keys of the mistakes that the package or its imports have reported or suppressed.
	Judged map[string]bool
	// Withheld holds the findings that are not reported because their files are generated.
	Withheld []rules.Finding

	settings *config.Settings
	comments map[*program.File][]comment
	// mayHaveNolint saves searching a file again for each of its findings.
	mayHaveNolint map[*program.File]bool
}

// New returns a Checker. judged is the union of Judged for the package's imports.
func New(pkg *program.Package, settings *config.Settings, judged map[string]bool) *Checker {
	c := &Checker{Package: pkg, Judged: map[string]bool{}, settings: settings, comments: readDirectives(pkg), mayHaveNolint: map[*program.File]bool{}}
	maps.Copy(c.Judged, judged)
	return c
}

// Run returns the findings of those rules that are on, in source order and with their fixes.
func (c *Checker) Run(all []rules.Rule, model *election.Model) []rules.Finding {
	var findings []rules.Finding
	for _, rule := range all {
		findings = append(findings, c.Judge(rule, model)...)
	}
	c.Mend(findings)
	slices.SortStableFunc(findings, func(a, b rules.Finding) int { return a.Pos.Compare(b.Pos) })
	return findings
}

// Judge returns what one rule has to report in the package, without fixes. A rule that is off has nothing.
func (c *Checker) Judge(rule rules.Rule, model *election.Model) []rules.Finding {
	if !c.settings.Runs(rule.Name) {
		return nil
	}
	if rule.Name == rules.Directive {
		return c.directiveFindings(func(found comment) string { return found.Problem })
	}
	// Two sites with one lock can have findings that read the same.
	type wording struct {
		pos     place.Position
		message string
	}
	said := map[wording]bool{}
	var findings []rules.Finding
	for _, finding := range rule.Judge(model, c.settings.Options) {
		key := fmt.Sprintf("%s %s %s", rule.Name, finding.Subject.Key(), finding.Variant)
		if c.Judged[key] || !c.moveIntoPackage(&finding) {
			continue
		}
		finding.Rule, finding.Severity = rule.Name, c.settings.Severity(rule.Name, rule.Severity)
		suppressed := c.suppresses(finding)
		if finding.Deferred && !suppressed {
			continue
		}
		c.Judged[key] = true
		words := wording{finding.Pos, finding.Message}
		if suppressed || said[words] {
			continue
		}
		if said[words] = true; c.isEditable(c.FileOf(finding)) || finding.InGenerated {
			findings = append(findings, finding)
		} else if program.IsChecked(c.Package.Folder) {
			c.Withheld = append(c.Withheld, finding)
		}
	}
	return findings
}

// FileOf returns the file of one of the Checker's findings.
func (c *Checker) FileOf(finding rules.Finding) *program.File {
	return c.Package.File(finding.Pos.File)
}

func (c *Checker) isEditable(file *program.File) bool {
	return program.IsChecked(c.Package.Folder) && !file.Generated()
}

// moveIntoPackage moves a finding that is in an import to the nearest call in
// the package that leads to it. It reports false if there is none.
func (c *Checker) moveIntoPackage(finding *rules.Finding) bool {
	if c.Package.File(finding.Pos.File) != nil {
		return true
	}
	calls := finding.Calls
	if site := finding.Site; site != nil && slices.Equal(site.Calls, finding.Calls) {
		calls = append([]place.Position{site.Pos}, calls...)
	}
	for i, call := range calls {
		if c.Package.File(call.File) != nil {
			finding.Message += fmt.Sprintf(" (see %s)", finding.Pos)
			finding.Place = place.Place{Pos: call, Calls: calls[i+1:]}
			return true
		}
	}
	return false
}
