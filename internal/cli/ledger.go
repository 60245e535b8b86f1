package cli

import (
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/report"
)

// A ledger is what an analysis has checked and has left out. It outlasts the analysis, and adds up over checkouts.
type ledger struct {
	sites, packages, containers, manifestFiles, templates int
	hasManifests                                          bool
	// problems are what could not be checked.
	problems []string
	// unchecked has those of them that concern a file, and the places that fail a run only under -strict.
	unchecked []report.Unchecked
}

// tally returns the ledger of an analysis that is over.
func (a *analysis) tally() ledger {
	l := ledger{sites: len(a.sites()), packages: len(a.results), problems: a.problems, unchecked: a.unchecked}
	if m := a.manifests; m != nil && m.Files+m.Templates+len(a.opts.manifests) > 0 {
		l.hasManifests, l.containers, l.manifestFiles, l.templates = true, len(deploy.Distinct(a.deployments)), m.Files, m.Templates
	}
	return l
}

func (l *ledger) add(other ledger) {
	l.sites, l.packages, l.containers = l.sites+other.sites, l.packages+other.packages, l.containers+other.containers
	l.manifestFiles, l.templates, l.hasManifests = l.manifestFiles+other.manifestFiles, l.templates+other.templates, l.hasManifests || other.hasManifests
	l.problems, l.unchecked = append(l.problems, other.problems...), append(l.unchecked, other.unchecked...)
}

// finish prints the problems and the summary, and returns the exit status.
func (p *Process) finish(l ledger, outcome string, status int, strict bool) int {
	warnings := slices.DeleteFunc(slices.Clone(l.unchecked), func(u report.Unchecked) bool { return u.IsProblem })
	for _, warning := range warnings {
		p.sayf("%s", located(warning.File, warning.Line, 0, "warning: "+warning.Reason))
	}
	for _, problem := range l.problems {
		p.sayf("%s", problem)
	}
	summary := fmt.Sprintf("checked %s in %s", count(l.sites, "site"), count(l.packages, "package"))
	if l.hasManifests {
		summary += fmt.Sprintf(", and %s in %s", count(l.containers, "container"), count(l.manifestFiles, "manifest"))
	}
	if l.templates > 0 {
		summary += fmt.Sprintf(" (%s skipped)", count(l.templates, "template"))
	}
	if outcome != "" {
		summary += ": " + outcome
	}
	if len(warnings) > 0 {
		if summary += "; " + count(len(warnings), "place") + " not judged"; strict {
			status = exitFailed
		}
	}
	if len(l.problems) > 0 {
		summary, status = summary+"; "+count(len(l.problems), "problem")+" left the check incomplete", exitFailed
	}
	p.sayf("%s", summary)
	return status
}
