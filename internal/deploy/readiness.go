package deploy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
)

func readiness(d *Deployment) []rules.Finding {
	probe := d.Container.Readiness
	if probe == nil || !d.Workload.KeepsReadyPod {
		return nil
	}
	for _, site := range d.Sites {
		// A switch that is not known is in a file or the cluster, and the update is stuck wherever it is on.
		if !site.CanElect || !site.CanBe(election.Enabled, true, d.Inputs) {
			continue
		}
		if cause := d.leadersProbe(site, probe); cause != "" {
			return []rules.Finding{NewFinding("readiness", rules.Error, fmt.Sprintf(
				"a pod of %s is ready only as the leader (%s), and the leader is stopped only once a new pod is ready, so a rolling update never ends; let standbys be ready, or use the Recreate strategy",
				describe(d.Workload), cause), probe.Pos, site)}
		}
	}
	return nil
}

// leadersProbe says why a probe fails on a standby, or returns "".
func (d *Deployment) leadersProbe(site *election.Site, probe *manifest.Probe) string {
	for _, file := range site.Standby.LeadersFiles {
		if slices.ContainsFunc(probe.Command, func(word manifest.Text) bool { return slices.Contains(strings.Fields(word.Value), file.Name) }) {
			return fmt.Sprintf("only the leader makes %s, at %s", file.Name, file.Pos)
		}
	}
	listeners := d.listenersOn(site, probe.Port)
	isForStandby := func(l election.Listener) bool { return !l.LeaderOnly || l.BindsEarly && probe.Path == "" }
	if len(listeners) > 0 && !slices.ContainsFunc(listeners, isForStandby) && !d.mayStandIn(site) {
		return fmt.Sprintf("only the leader serves port %d, at %s", probe.Port, listeners[0].Pos)
	}
	var own, ofManager []election.Check
	for _, check := range site.Standby.Checks {
		switch {
		case probe.Path == "" || path.Clean(check.Path) != path.Clean(probe.Path):
		case check.OfManager:
			ofManager = append(ofManager, check)
		default:
			own = append(own, check)
		}
	}
	// A manager runs all its checks. Of several own handlers, any may be the one on the port.
	isGated := func(check election.Check) bool { return check.Gate.IsValid() }
	isManagers := func(l election.Listener) bool { return l.OfManager }
	checks := own
	if slices.ContainsFunc(listeners, isManagers) || len(listeners)+len(own) == 0 {
		checks = slices.DeleteFunc(ofManager, func(check election.Check) bool { return !isGated(check) })
	}
	if len(checks) == 0 || slices.ContainsFunc(checks, func(check election.Check) bool { return !isGated(check) }) {
		return ""
	}
	return fmt.Sprintf("%s fails until %s", probe.Path, checks[0].Gate)
}

func (d *Deployment) listenersOn(site *election.Site, port int) (listeners []election.Listener) {
	for _, listener := range site.Standby.Listeners {
		if its, known := site.Port(listener, d.Inputs); known && port != 0 && its == port {
			listeners = append(listeners, listener)
		}
	}
	return listeners
}

// mayStandIn reports whether a standby has a server on an unknown port, which may answer probes until it leads.
func (d *Deployment) mayStandIn(site *election.Site) bool {
	return slices.ContainsFunc(site.Standby.Listeners, func(l election.Listener) bool {
		_, known := site.Port(l, d.Inputs)
		return !known && !l.LeaderOnly && !l.OfManager
	})
}

// MaySteerToLeader reports whether the site is deployed, and always with a readiness probe that only the leader may pass.
// A Service then sends nothing to a standby.
func MaySteerToLeader(deployments []*Deployment, site *election.Site) (steers bool) {
	for _, d := range deployments {
		for _, view := range d.Sites {
			if view.Pos != site.Pos || !view.CanBe(election.Enabled, true, d.Inputs) {
				continue
			}
			probe := d.Container.Readiness
			if probe == nil || d.leadersProbe(view, probe) == "" && !d.mayProbeLeadersPort(view, probe) {
				return false
			}
			steers = true
		}
	}
	return steers
}

// mayProbeLeadersPort reports whether the leader has a server on an unknown port, and no other is known to be the probed one.
func (d *Deployment) mayProbeLeadersPort(site *election.Site, probe *manifest.Probe) bool {
	return len(d.listenersOn(site, probe.Port)) == 0 && slices.ContainsFunc(site.Standby.Listeners, func(l election.Listener) bool {
		_, known := site.Port(l, d.Inputs)
		return !known && l.LeaderOnly
	})
}
