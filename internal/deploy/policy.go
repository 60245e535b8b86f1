package deploy

import (
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/manifest"
)

// This file decides where the deployments settle a timing policy, and where they leave it open.

// IsAlwaysDeployed reports whether each program that gets to a site has a deployment, so that the site's defaults run nowhere.
// The site may be a library package's view of the call, which stands for all its callers.
func IsAlwaysDeployed(programs []*Program, deployments []*Deployment, call *election.Site) bool {
	isView := func(site *election.Site) bool {
		return site.Pos == call.Pos && (!call.Entry.IsMain || site.Entry.Pos == call.Entry.Pos)
	}
	deployed := filter(deployments, func(d *Deployment) bool { return slices.ContainsFunc(d.Sites, isView) })
	for _, p := range programs {
		elects := slices.ContainsFunc(p.Sites, func(site *election.Site) bool { return isView(site) && site.HasTimings() })
		hasDeployment := slices.ContainsFunc(withRivals(deployed), func(d *Deployment) bool { return d.Program.dir == p.dir })
		if elects && !hasDeployment && !isAuxiliary(p) {
			return false
		}
	}
	return len(deployed) > 0
}

// UnjudgedPolicy returns the containers that can be neither cleared nor faulted under a timing policy.
// Of a chart's variants it returns the first.
func UnjudgedPolicy(deployments []*Deployment, policy election.Policy) (problems []manifest.Problem) {
	var listed []*Deployment
	for _, d := range deployments {
		if d.Bundle.Variant != nil && slices.ContainsFunc(listed, d.isSameContainer) {
			continue
		}
		for _, site := range d.Sites {
			if reason := d.whyPolicyUnjudged(site, policy); reason != "" {
				listed, problems = append(listed, d), append(problems, manifest.Problem{Pos: d.Container.ArgsPos, Cause: reason})
			}
		}
	}
	return problems
}

func (d *Deployment) whyPolicyUnjudged(site *election.Site, policy election.Policy) string {
	if !site.HasTimings() || d.Complete && !site.CanBe(election.Enabled, true, d.Inputs) {
		return ""
	}
	if site.HasFixedTimings() {
		return "" // the code is judged instead
	}
	if !d.Complete || !site.KnowsTimings(d.Inputs) {
		for _, key := range election.Timings() {
			if _, known := d.Value(site, key); !known {
				return "the " + key.Noun() + " is not known, because " + d.WhyUnknown(site, key)
			}
		}
		return "the timings are not known"
	}
	isBroken := slices.ContainsFunc(site.Triples(d.Inputs), func(triple election.Triple) bool {
		timings, _ := triple.Timings()
		return !policy.Allows(timings)
	})
	switch {
	case !isBroken:
		return ""
	case len(undefinedArg(d)) > 0 || mistyped(d):
		return "the timings break it, but the program does not take the container's arguments"
	case !d.Elects(site):
		return "the timings break it, but whether election is on is not known, because " + d.WhyUnknown(site, election.Enabled)
	case !d.Runs(site):
		return "the timings break it, but the container may run another program than " + d.Program.Name()
	}
	return ""
}
