package analyzers

import (
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func releaseOnCancel(model *election.Model, _ rules.Options) (findings []rules.Finding) {
	for _, site := range model.Sites {
		if site.Library.ReleaseSwitch == "" || !site.CanElect || !site.Unset(election.Release) {
			continue
		}
		if site.IsMutex() {
			findings = append(findings, atSite(site, site.Pos, site.Library.ReleaseSwitch+
				" is never set, so the lease stays held once the job is done, and the next process to need it waits until it expires; set it to true"))
			continue
		}
		first := sharedObstacles(model, site)
		remedy := "set it to true"
		if len(first) > 0 {
			remedy = "first " + rules.List(first) + ", then set it to true"
		} else if len(site.Shutdowns) == 0 || !site.Shutdowns[0].Complete {
			remedy += " if the process exits as soon as the election ends"
		}
		// The field belongs beside the one that turns election on, if there is one.
		pos := site.Pos
		if enabled := site.Settings[election.Enabled].Pos; site.Library.Fields[election.Enabled] != "" && site.IsLocal(enabled) {
			pos = enabled
		}
		finding := atSite(site, pos, fmt.Sprintf("%s is never set, so %s; %s", site.Library.ReleaseSwitch, rolloutGap(site), remedy))
		finding.Wants.Release = len(first) == 0
		finding.Deferred = model.ImporterDecides(site)
		findings = append(findings, finding)
	}
	return findings
}

func rolloutGap(site *election.Site) string {
	t, known := site.UsualTimings(election.Unconfigured())
	if !known {
		return "each rollout goes without a leader until the old lease expires"
	}
	failover := election.FailoverOf(t)
	return fmt.Sprintf("each rollout goes up to %s without a leader (lease %s, retry %s) instead of %s",
		rules.Span(failover.Expiry), t.Lease, t.Retry, rules.Span(failover.Handover))
}

// sharedObstacles lists the obstacles of every site that has the same options, since one field serves them all.
func sharedObstacles(model *election.Model, site *election.Site) (all []string) {
	for _, other := range model.Sites {
		sameOptions := other.Key == site.Key || site.Literal.IsValid() && other.Literal == site.Literal
		if !sameOptions || !other.CanElect {
			continue
		}
		for _, change := range obstacles(other) {
			if !slices.Contains(all, change) {
				all = append(all, change)
			}
		}
	}
	return all
}

// obstacles lists what surely makes release unsafe or useless as the code stands,
// each as the change to make. What merely may, such as a call that was not read,
// is no obstacle: it only keeps the fix from being offered.
func obstacles(site *election.Site) (changes []string) {
	if upgrade := upgradeForRelease(site.Library); upgrade != "" {
		changes = append(changes, upgrade)
	}
	if timeout, known := site.GracefulTimeoutValue(); known && site.Library.GraceEffect(timeout) != election.ReleasesAfterWork {
		changes = append(changes, "turn graceful shutdown back on")
	}
	if len(site.Shutdowns) == 0 {
		return changes
	}
	shutdown := site.Shutdowns[0]
	switch {
	case shutdown.NoContext && len(changes) == 0:
		changes = append(changes, fmt.Sprintf("upgrade %s to a version whose %s takes a context", site.Library.Module, shutdown.Call))
	case !shutdown.NoContext && shutdown.Trigger == election.NotOnSignal:
		changes = append(changes, fmt.Sprintf("give %s a context that SIGTERM cancels", shutdown.Call))
	}
	if shutdown.EarlyExit != nil {
		changes = append(changes, fmt.Sprintf("wait for %s before exiting (%s)", shutdown.Call, shutdown.EarlyExit.Pos))
	}
	if shutdown.Write != nil {
		changes = append(changes, fmt.Sprintf("stop writing to the cluster after %s returns (%s)", shutdown.Call, actionAt(shutdown.Write)))
	}
	if work := shutdown.Outlives; work != nil && work.Certain {
		changes = append(changes, fmt.Sprintf("stop the goroutine or callback at %s, which writes to the cluster (%s at %s), before %s returns",
			work.Start, work.Call, work.At, shutdown.Call))
	}
	return changes
}

// upgradeForRelease returns the upgrade without which release does not work, or "".
func upgradeForRelease(library election.Library) string {
	var version, gain string
	switch {
	case library.ReleaseSince != "":
		version, gain = library.ReleaseSince, "has it"
	case library.AwaitsReleaseSince != "":
		version, gain = library.AwaitsReleaseSince, "waits for the release"
	case library.StopsWorkSince != "":
		version, gain = library.StopsWorkSince, "stops the controllers before it releases"
	default:
		return ""
	}
	return fmt.Sprintf("upgrade %s from %s to %s or later, which %s", library.Module, library.Version, shortVersion(version), gain)
}
