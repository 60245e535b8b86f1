package rules

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
)

func releaseOnCancel(model *election.Model, _ Options) (findings []Finding) {
	for _, site := range model.Sites {
		field := releaseField(site)
		if field == "" || !site.CanElect() || !site.Unset(election.Release) {
			continue
		}
		gap := "each rollout goes without a leader until the old lease expires"
		if t, known := site.UsualTimings(election.Unconfigured()); known {
			failover := election.FailoverOf(t)
			gap = fmt.Sprintf("each rollout goes up to %s without a leader (lease %s, retry %s) instead of %s",
				Span(failover.Expiry), t.Lease, t.Retry, Span(failover.Handover))
		}
		remedy := "set it to true"
		// One field serves every site that has the same options.
		var first []string
		for _, other := range model.Sites {
			if other == site || other.CanElect() && (other.Pos == site.Pos || site.Literal != nil && other.Literal == site.Literal) {
				first = append(first, slices.DeleteFunc(prerequisites(other), func(change string) bool { return slices.Contains(first, change) })...)
			}
		}
		if len(first) > 0 {
			remedy = "first " + List(first) + ", then set it to true"
		} else if len(site.Shutdowns) == 0 || !site.Shutdowns[0].Complete {
			remedy += " if the process exits as soon as the election ends"
		}
		pos := token.NoPos
		if site.API == election.Manager && site.IsLocal(site.Settings[election.Enabled].Pos) {
			pos = site.Settings[election.Enabled].Pos
		}
		finding := atSite(site, pos, fmt.Sprintf("%s is never set, so %s; %s", field, gap, remedy))
		finding.Fix = releaseFix(model, site)
		findings = append(findings, finding)
	}
	return findings
}

// releaseField returns what turns release on, or "" if the site has no choice.
func releaseField(site *election.Site) string {
	switch site.API {
	case election.Manager:
		return election.ManagerField(election.Release)
	case election.ClientGo:
		return "ReleaseOnCancel"
	case election.CSI:
		return "WithReleaseOnCancel"
	}
	return ""
}

// prerequisites lists what makes release unsafe or useless as the code stands, each as the change to make.
func prerequisites(site *election.Site) (first []string) {
	if version := site.Versions.ControllerRuntime; site.API == election.Manager && version.Before(knowledge.ManagerHasRelease) {
		first = append(first, fmt.Sprintf("upgrade controller-runtime from %s to v0.7 or later, which has the field", version))
	} else if site.API == election.Manager && version.Before(knowledge.ManagerAwaitsRelease) {
		first = append(first, fmt.Sprintf("upgrade controller-runtime from %s to %s or later, which waits for the release", version, knowledge.ManagerAwaitsRelease))
	}
	if timeout, known := site.GracefulTimeoutValue(); known && (site.Versions.ReleasesWithoutWaiting(timeout) || site.Versions.NeverReleases(timeout)) {
		first = append(first, "turn graceful shutdown back on")
	}
	for _, shutdown := range site.Shutdowns[:min(len(site.Shutdowns), 1)] {
		if shutdown.Trigger == election.NotOnSignal {
			first = append(first, fmt.Sprintf("give %s a context that SIGTERM cancels", shutdown.Call))
		}
		if shutdown.EarlyExit != nil {
			first = append(first, fmt.Sprintf("wait for %s before exiting (%s)", shutdown.Call, site.Label(shutdown.EarlyExit.Pos)))
		}
		if work := shutdown.Write; work != nil {
			first = append(first, fmt.Sprintf("stop writing to the cluster after %s returns (%s)", shutdown.Call, step(site, work)))
		} else if work := shutdown.Work; work != nil {
			first = append(first, fmt.Sprintf("make sure that the work after %s returns needs no lease (%s)", shutdown.Call, step(site, work)))
		}
	}
	return first
}

func step(site *election.Site, s *flow.Step) string { return s.Name + " at " + site.Label(s.Pos) }
