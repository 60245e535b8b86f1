package deploy

import (
	"cmp"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

// launchOf describes the container to a rule on Go source.
func (d *Deployment) launchOf(site *election.Site) rules.Launch {
	w := d.Workload
	launch := rules.Launch{
		Inputs: d.Inputs, PerPod: func(key election.Key) string { return d.PerPod(site, key) },
		Overlaps: w.Kind == "DaemonSet" || w.ReplicasKnown && (w.Replicas > 1 || w.Replicas == 1 && w.Overlaps), Shared: d.shared,
	}
	for key := range election.NumKeys {
		launch.HelmValues[key] = d.HelmValue(site, key)
	}
	return launch
}

// shared implements rules.Launch.Shared.
func (d *Deployment) shared(origin symbolic.Origin) string {
	w := d.Workload
	for _, env := range d.Container.Env {
		if origin.Kind == symbolic.FromEnv && origin.Name == env.Name || origin.Flag != nil && d.passesVariable(origin.Name, env.Name) {
			return d.sharedField(env.FieldPath)
		}
	}
	if knowledge.IsHostname(origin.Name) && w.HostNetwork && w.SharesNodes {
		return "the hostname, which under hostNetwork is the node's"
	}
	return ""
}

func (d *Deployment) sharedField(path string) string {
	w := d.Workload
	switch {
	case path == "metadata.namespace":
		return "the pod's namespace"
	case path == "spec.serviceAccountName":
		return "the pod's service account"
	case w.SharesNodes && path == "spec.nodeName":
		return "the node's name"
	case w.SharesNodes && (path == "status.hostIP" || path == "status.podIP" && w.HostNetwork):
		return "the node's address"
	}
	return ""
}

// placeOf returns the argument or variable to change for a fault, or else the place for one.
func (d *Deployment) placeOf(site *election.Site, fault rules.Fault) manifest.Position {
	if text, found := d.supplierOf(fault.Origins); found {
		return cmp.Or(text.ValuePos, text.Pos)
	}
	return d.Source(site, fault.Keys...)
}
