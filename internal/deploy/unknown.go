package deploy

import (
	"fmt"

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
