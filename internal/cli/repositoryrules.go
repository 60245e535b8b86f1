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
		return len(a.deploymentsAt(f.Site)) > 0
	}
	return f.Rule == "leaderonly" && (deploy.MaySteerToLeader(a.deployments, f.Site) || a.mayBeProbedUnseen(f.Site))
}

// mayBeProbedUnseen reports whether a site has no deployment, and a manifest that could not be read has a readiness probe.
func (a *analysis) mayBeProbedUnseen(site *election.Site) bool {
	if a.manifests == nil || len(a.deploymentsAt(site)) > 0 {
		return false
	}
	for _, skipped := range a.manifests.Warnings {
		if strings.Contains(strings.Join(a.manifests.Lines(skipped.Pos.File), "\n"), "readinessProbe:") {
			return true
		}
	}
	return false
}

// A deployedSite is a site as one container runs it.
type deployedSite struct {
	*deploy.Deployment
	site *election.Site
}

// deploymentsAt returns those that get to the call of a site, whichever package's view of it that is.
func (a *analysis) deploymentsAt(call *election.Site) (all []deployedSite) {
	for _, d := range deploy.Distinct(a.deployments) {
		for _, site := range d.Sites {
			if site.Pos == call.Pos {
				all = append(all, deployedSite{d, site})
			}
		}
	}
	return all
}

// addUnjudgedTimings lists the sites and containers that cannot be held to the timing policy.
func (a *analysis) addUnjudgedTimings() {
	policy := a.opts.settings.Options.Policy
	if policy.IsZero() || !a.opts.settings.Runs("durations") {
		return
	}
	const preface = "the timing policy was not judged: "
	for _, views := range a.sites() {
		deployed := a.deploymentsAt(views[0])
		for _, d := range deployed {
			if reason := d.WhyPolicyUnjudged(d.site, policy); reason != "" {
				a.addUnjudged(d.Container.ArgsPos.File, d.Container.ArgsPos.Line, preface+reason)
			}
		}
		for _, site := range views {
			if len(deployed) == 0 && site.HasTimings() && !site.KnowsTimings(election.Unconfigured()) {
				a.addUnjudged(site.Pos.File, site.Pos.Line, preface+"the timings are not known; lelint explain shows where they come from")
			}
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
