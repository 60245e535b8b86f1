package deploy

import (
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/symbolic"
)

// WhyUnknown says why a setting has no one value as deployed.
func (d *Deployment) WhyUnknown(site *election.Site, key election.Key) string {
	if !d.Complete {
		return "a placeholder or the image may add arguments"
	}
	reason := "it depends on a condition that is not known"
	for _, origin := range site.Inputs(key) {
		_, isSet := d.Inputs.Env[origin.Name]
		switch {
		case origin.Flag != nil && d.Values[origin.Flag.ID] == symbolic.HiddenArg:
			return fmt.Sprintf("what --%s is given is not known", origin.Name)
		case origin.Kind == symbolic.FromEnv && d.Inputs.Hidden[origin.Name]:
			return fmt.Sprintf("the value of %s is not in the manifest", origin.Name)
		case origin.Kind == symbolic.FromEnv && !isSet && !d.Inputs.EnvComplete:
			return fmt.Sprintf("%s may come from a Secret or a ConfigMap that is not in view", origin.Name)
		case origin.Kind == symbolic.FromConfig:
			reason = "it may come from a file or from the cluster"
		case origin.Kind == symbolic.PerProcess:
			reason = "it differs in each process"
		case origin.Kind.IsUnknown():
			reason = "it passes through code that lelint does not follow"
		}
	}
	return reason
}

// WhyPolicyUnjudged says why the container can be neither cleared nor faulted under a timing policy, or returns "".
func (d *Deployment) WhyPolicyUnjudged(site *election.Site, policy election.Policy) string {
	if !site.HasTimings() || d.Complete && !site.CanBe(election.Enabled, true, d.Inputs) {
		return ""
	}
	isConfigurable := func(key election.Key) bool { return site.Control(key) != "" }
	if !slices.ContainsFunc(election.Timings(), isConfigurable) && site.KnowsTimings(election.Unconfigured()) {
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
	for _, triple := range site.Triples(d.Inputs) {
		if timings, _ := triple.Timings(); !d.Elects(site) && !policy.Allows(timings) {
			return "the timings break it, but whether election is on is not known, because " + d.WhyUnknown(site, election.Enabled)
		}
	}
	return ""
}
