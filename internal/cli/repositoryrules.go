package cli

import (
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

// judgeRepository amends the findings in Go source with what only the whole repository shows. The manifests must have been read.
// before is nil without -since.
func (a *analysis) judgeRepository(before *baseline) {
	found := map[string][]rules.Finding{
		"sharedlock": deploy.Namesakes(a.programs(), a.deployments),
		"unwired":    deploy.UnreadSwitches(a.deployments),
	}
	if before != nil {
		now := deploy.LocksOf(a.programs(), a.deployments, before.repository.Root)
		found["lockchange"], a.lockChanges = deploy.LockChanges(before.locks, now, a.opts.since)
	}
	a.addUnjudgedTimings()
	all := allRules()
	for _, result := range a.results {
		result.Findings = slices.DeleteFunc(result.Findings, a.isOverruled)
		for _, rule := range all {
			addFindings(result, rule, found[rule.Name])
		}
	}
}

// isOverruled reports whether the deployments show a finding in Go source to be no mistake.
func (a *analysis) isOverruled(f rules.Finding) bool {
	switch {
	case f.Site == nil:
		return false
	case f.OfDefaults:
		return deploy.IsAlwaysDeployed(a.programs(), a.deployments, f.Site)
	}
	return f.Rule == "leaderonly" && (deploy.MaySteerToLeader(a.deployments, f.Site) || a.mayBeProbedUnseen(f.Site))
}

// mayBeProbedUnseen reports whether a site has no deployment, and a manifest that could not be read has a readiness probe.
func (a *analysis) mayBeProbedUnseen(site *election.Site) bool {
	runsSite := func(d *deploy.Deployment) bool {
		return slices.ContainsFunc(d.Sites, func(view *election.Site) bool { return view.Pos == site.Pos })
	}
	if a.manifests == nil || slices.ContainsFunc(a.deployments, runsSite) {
		return false
	}
	for _, skipped := range a.manifests.Warnings {
		if strings.Contains(strings.Join(a.manifests.Lines(skipped.Pos.File), "\n"), "readinessProbe:") {
			return true
		}
	}
	return false
}

// addUnjudgedTimings lists the sites and containers that cannot be held to the timing policy.
func (a *analysis) addUnjudgedTimings() {
	policy := a.opts.settings.Options.Policy
	if policy.IsZero() || !a.opts.settings.Runs("durations") {
		return
	}
	const preface = "the timing policy was not judged: "
	for _, problem := range deploy.UnjudgedPolicy(a.deployments, policy) {
		a.addUnjudged(problem.Pos.File, problem.Pos.Line, preface+problem.Cause)
	}
	programs := a.programs()
	for _, site := range slices.Concat(a.sites()...) {
		if site.HasTimings() && !site.KnowsTimings(site.Undeployed()) && !deploy.IsAlwaysDeployed(programs, a.deployments, site) {
			a.addUnjudged(site.Pos.File, site.Pos.Line, preface+"the timings are not known; lelint explain shows where they come from")
		}
	}
}

// addFindings reports those findings that are about a package's own sites, unless a setting or a directive says not to.
func addFindings(result *check.Result, rule rules.Rule, findings []rules.Finding) {
	own := slices.DeleteFunc(slices.Clone(findings), func(f rules.Finding) bool { return !slices.Contains(result.Model.Sites, f.Site) })
	if len(own) > 0 {
		rule.Judge = func(*election.Model, rules.Options) []rules.Finding { return own }
		result.Findings = append(result.Findings, result.Judge(rule, result.Model)...)
	}
}
