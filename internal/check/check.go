// Package check runs the rules on one package, and places their findings in
// it. Every driver goes through it, and so reports the same.
package check

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/legacy/program"
	"github.com/lelint/lelint/internal/rules"
)

// A Finding is a mistake, placed in the package that was checked.
type Finding struct {
	Rule     string
	Severity rules.Severity
	Message  string
	At       program.Location
	// Site is the call that makes the manager or elector; its File is nil if there is none.
	Site program.Location
	Fix  *rules.Fix
}

// A Result is the outcome of checking a package.
type Result struct {
	Model    *election.Model
	Findings []Finding
	// Judged identifies the mistakes that the package or its imports have
	// reported or suppressed. Its importers do not report them again.
	Judged map[string]bool

	comments map[*program.File][]comment
}

// Package checks pkg. judged is the union of Judged for its imports.
func Package(builder *election.Builder, pkg *program.Package, settings *config.Settings, judged map[string]bool) *Result {
	r := &Result{Model: builder.Build(pkg), Judged: map[string]bool{}, comments: readDirectives(pkg)}
	maps.Copy(r.Judged, judged)
	for _, rule := range rules.All() {
		if !settings.Runs(rule.Name) {
			continue
		}
		severity := settings.Severity(rule.Name, rule.Severity)
		if rule.Name == rules.Directive {
			r.Findings = append(r.Findings, r.directiveFindings(severity, func(c comment) string { return c.Problem })...)
		}
		for _, found := range rule.Judge(r.Model, settings.Options) {
			key := subjectKey(pkg.Program, rule.Name, found)
			finding, placed := place(pkg, found)
			if !placed || r.Judged[key] {
				continue
			}
			r.Judged[key] = true
			finding.Rule, finding.Severity = rule.Name, severity
			if !r.suppresses(finding) && !slices.ContainsFunc(r.Findings, finding.repeats) {
				r.Findings = append(r.Findings, finding)
			}
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.At.File.Generated() || !program.IsChecked(pkg.Folder) })
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.At.File.Path, b.At.File.Path), cmp.Compare(a.At.Offset, b.At.Offset))
	})
	return r
}

// repeats reports whether two findings read the same, as those of two sites with one lock can.
func (f Finding) repeats(other Finding) bool {
	return f.Rule == other.Rule && f.At == other.At && f.Message == other.Message
}

func subjectKey(prog *program.Program, rule string, found rules.Finding) string {
	at := prog.Locate(found.Subject)
	return fmt.Sprintf("%s %s/%s:%d %s", rule, at.File.Pkg.Path, filepath.Base(at.File.Path), at.Offset, found.Variant)
}

// place puts a finding at the thing to change if that is in pkg, and otherwise
// at the nearest call in pkg that leads to it.
func place(pkg *program.Package, found rules.Finding) (Finding, bool) {
	prog := pkg.Program
	finding := Finding{Message: found.Message}
	candidates := []token.Pos{found.Pos}
	if site := found.Site; site != nil {
		finding.Site = prog.Locate(site.Pos)
		if site.Stack == found.Stack {
			candidates = append(candidates, site.Pos)
		}
	}
	for stack := found.Stack; stack != nil; stack = stack.Parent {
		candidates = append(candidates, stack.Call)
	}
	for i, pos := range candidates {
		if finding.At = prog.Locate(pos); finding.At.File == nil || finding.At.File.Pkg != pkg {
			continue
		}
		if i > 0 {
			finding.Message += " (see " + prog.Label(found.Pos) + ")"
		}
		if found.Fix != nil && found.Fix.File == finding.At.File {
			finding.Fix = found.Fix
		}
		return finding, true
	}
	return finding, false
}

// LimitCause says why the places in Model.Unfinished were not checked.
func LimitCause() string {
	return fmt.Sprintf("not fully checked: the analysis reached its limit (calls %d deep, %d steps, or %d ways to a site)", flow.MaxDepth, flow.MaxSteps, election.MaxSites)
}
