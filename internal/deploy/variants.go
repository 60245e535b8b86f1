package deploy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/helm"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
)

// This file has what is particular to charts: one container is a Deployment for each variant of their values.

// Distinct returns one deployment for each container: that of a chart's defaults, or else of its first variant.
func Distinct(deployments []*Deployment) (distinct []*Deployment) {
	for _, d := range deployments {
		if d.Bundle.Variant == nil || !slices.ContainsFunc(distinct, d.isSameContainer) {
			distinct = append(distinct, d)
		}
	}
	return distinct
}

func (d *Deployment) isSameContainer(other *Deployment) bool {
	return d.Bundle.IsChart && d.Bundle.Source == other.Bundle.Source && d.Program == other.Program &&
		d.Workload.Name == other.Workload.Name && d.Container.Name.Value == other.Container.Name.Value
}

// linkVariants gives each deployment of a chart the others of its container.
func linkVariants(deployments []*Deployment) {
	for _, d := range deployments {
		d.variants = slices.DeleteFunc(slices.Clone(deployments), func(other *Deployment) bool { return other == d || !d.isSameContainer(other) })
	}
}

// set returns the values that its variant sets, split into the counts of replicas and the others.
func (d *Deployment) set() (replicas, others []string) {
	if v := d.Bundle.Variant; v != nil && v.ValuesFile != "" {
		return nil, []string{v.ValuesFile}
	} else if v != nil {
		for _, a := range v.Set {
			if a.IsReplicas() {
				replicas = append(replicas, a.String())
			} else {
				others = append(others, a.String())
			}
		}
	}
	return replicas, others
}

// choseNoElection reports whether it is the user's own doing if a variant does not elect:
// they have set more than the replicas, or added replicas and not set the value that turns election on.
func (d *Deployment) choseNoElection() bool {
	_, others := d.set()
	return len(others) > 0 || d.Bundle.Variant != nil && d.electingVariant() != nil
}

// electingVariant returns the first variant that turns election on without more replicas, or nil. Single values come before files.
func (d *Deployment) electingVariant() (found *Deployment) {
	for _, other := range d.variants {
		if replicas, others := other.set(); len(replicas) > 0 || len(others) == 0 || !slices.ContainsFunc(other.Sites, other.Elects) {
			continue
		}
		if other.Bundle.Variant.ValuesFile == "" {
			return other
		}
		found = cmp.Or(found, other)
	}
	return found
}

// HelmValue returns the name of the Helm value behind a setting, or "".
func (d *Deployment) HelmValue(site *election.Site, key election.Key) string {
	text, _ := d.supplier(site, key)
	return text.HelmValue
}

// replicaConditional reports the settings that a chart passes only above one replica, though it also elects with one.
func replicaConditional(d *Deployment, severity rules.Severity) (findings []rules.Finding) {
	_, others := d.set()
	i := slices.IndexFunc(d.variants, func(single *Deployment) bool {
		_, itsOthers := single.set()
		return single.Workload.ReplicasKnown && single.Workload.Replicas == 1 && single.Complete && slices.Equal(itsOthers, others)
	})
	if i < 0 || d.Workload.Replicas < 2 {
		return nil
	}
	single := d.variants[i]
	for _, site := range d.Sites {
		if !d.Elects(site) || !single.Elects(site) {
			continue
		}
		if dropped, pos := droppedSettings(d, single, site); len(dropped) > 0 {
			findings = append(findings, NewFinding("replicaconditional", severity, fmt.Sprintf(
				"the chart passes the election's %s only above one replica, so a single replica elects with compiled-in values; pass the same at every count, and let only the on/off switch depend on replicas",
				rules.List(dropped)), pos, site))
		}
	}
	return findings
}

// droppedSettings names the settings that only the first of two deployments is given, and says where it gets the first.
func droppedSettings(many, single *Deployment, site *election.Site) (nouns []string, first manifest.Position) {
	for _, key := range append(election.Timings(), election.ID, election.Namespace) {
		text, given := many.supplier(site, key)
		if _, givenToSingle := single.supplier(site, key); !given || givenToSingle {
			continue
		}
		// A pod's own namespace is what it would elect in anyway.
		if value, _ := many.Value(site, key); key == election.Namespace && (value.Text() == helm.Namespace || value.Text() == "") {
			continue
		}
		if nouns = append(nouns, key.Noun()); len(nouns) == 1 {
			first = text.Pos
		}
	}
	return nouns, first
}
