package deploy

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/place"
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
		if slices.Contains(probe.Files, file.Name) {
			return fmt.Sprintf("only the leader makes %s, at %s", file.Name, file.Pos)
		}
	}
	listeners := d.listenersOn(site, probe.Port)
	isForStandby := func(l election.Listener) bool { return !l.LeaderOnly || l.BindsEarly && probe.Path == "" }
	if len(listeners) > 0 && !slices.ContainsFunc(listeners, isForStandby) && !d.mayStandIn(site) {
		return fmt.Sprintf("only the leader serves port %d, at %s", probe.Port, listeners[0].Pos)
	}
	if gate := d.gateOf(site, probe, listeners); gate.IsValid() {
		return fmt.Sprintf("%s fails until %s", probe.Path, gate)
	}
	return ""
}

// gateOf returns the step of the leader's without which a probe's path fails, whichever server answers on its port.
func (d *Deployment) gateOf(site *election.Site, probe *manifest.Probe, listeners []election.Listener) place.Position {
	var ownGates, managersGates []place.Position
	for _, check := range site.Standby.Checks {
		if probe.Path == "" || path.Clean(check.Path) != path.Clean(probe.Path) {
			continue
		}
		gate := check.Gate
		if d.isServedElsewhere(site, check, probe.Port) || !site.Adds(check, d.Inputs) || check.OfManager && probe.ExcludesChecks {
			gate = place.Position{}
		}
		if check.OfManager {
			managersGates = append(managersGates, gate)
		} else {
			ownGates = append(ownGates, gate)
		}
	}
	// A manager runs all its checks, so one gate is enough. Of several own handlers, any may be the one on the port.
	managers, own := cmp.Or(managersGates...), cmp.Or(ownGates...)
	if slices.Contains(ownGates, place.Position{}) {
		own = place.Position{}
	}
	switch {
	case slices.ContainsFunc(listeners, func(l election.Listener) bool { return l.OfManager }):
		return managers
	case len(listeners) > 0, len(managersGates) == 0:
		return own
	case len(ownGates) == 0, own.IsValid():
		return managers
	}
	return place.Position{}
}

// isServedElsewhere reports whether a check is known to be served, and only on other ports.
func (d *Deployment) isServedElsewhere(site *election.Site, check election.Check, port int) bool {
	for _, address := range check.Addresses {
		if its, known := site.Port(address, d.Inputs); !known || its == port {
			return false
		}
	}
	return port != 0 && len(check.Addresses) > 0
}

func (d *Deployment) listenersOn(site *election.Site, port int) (listeners []election.Listener) {
	for _, listener := range site.Standby.Listeners {
		if its, known := site.Port(listener.Address, d.Inputs); known && port != 0 && its == port {
			listeners = append(listeners, listener)
		}
	}
	return listeners
}

// mayStandIn reports whether a standby has a server on an unknown port, which may answer probes until it leads.
func (d *Deployment) mayStandIn(site *election.Site) bool {
	return slices.ContainsFunc(site.Standby.Listeners, func(l election.Listener) bool {
		_, known := site.Port(l.Address, d.Inputs)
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
		_, known := site.Port(l.Address, d.Inputs)
		return !known && l.LeaderOnly
	})
}
