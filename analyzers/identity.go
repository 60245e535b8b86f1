package analyzers

import (
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

const (
	identityRemedy = "; use the hostname or pod name with a UUID"
	allLead        = ", so every replica takes the Lease for its own and they all lead"
	refusesEmpty   = ", so client-go refuses to start or, before v0.28, every replica leads"
)

func identity(site *election.Site, _ rules.Options) []rules.Finding {
	fault := identityFault(site)
	if fault == "" {
		return nil
	}
	return []rules.Finding{atSite(site, site.Identity.Pos, "the elector's identity "+fault+identityRemedy)}
}

// identityFault says why an identity is the same in all pods however they are deployed, or returns "".
func identityFault(site *election.Site) string {
	origins := site.Identity.Origins
	// A choice among constants may be made by something that differs between pods.
	if len(origins) == 1 && origins[0].Fixed() {
		if origins[0].Value.IsZero() {
			return "is empty" + refusesEmpty
		}
		return "is the constant " + quote(origins[0].Value.Text()) + allLead
	}
	parts := sharedParts(site.Entry.Graph.Inputs(site.Identity.Value), func(origin symbolic.Origin) string {
		if isInput := origin.Kind == symbolic.FromEnv || origin.Kind == symbolic.FromFlag; isInput && hasOrigin(site.Settings[election.Namespace], origin) {
			return "the lock's namespace"
		}
		return ""
	})
	if parts == "" {
		return ""
	}
	return "is made only of " + parts + ", the same in every container" + allLead
}

// deployedIdentity leaves a fault that any deployment has to the finding in the code.
func deployedIdentity(site *election.Site, launch rules.Launch, _ rules.Options) (rules.Fault, bool) {
	outcomes := site.IdentityOutcomes(launch.Inputs)
	if len(outcomes) == 0 || identityFault(site) != "" {
		return rules.Fault{}, false
	}
	var fault rules.Fault
	for _, outcome := range outcomes {
		if fault = deployedIdentityFault(site, launch, outcome); fault.Message == "" || outcome.Text() != outcomes[0].Text() {
			return rules.Fault{}, false
		}
	}
	return fault, true
}

func deployedIdentityFault(site *election.Site, launch rules.Launch, outcome election.Outcome) rules.Fault {
	fault := rules.Fault{Origins: site.Entry.Graph.Inputs(site.Identity.Value)}
	unset := unsetVariables(fault.Origins, launch.Inputs)
	switch parts := sharedParts(outcome.Origins, launch.Shared); {
	case outcome.Known && outcome.IsZero() && site.TestsIdentity: // it may never make the elector
	case outcome.Known && outcome.IsZero() && unset != "":
		fault.Message = "the elector's identity is empty because the container does not set " + unset + refusesEmpty + "; set it from the pod's metadata.name"
	case !launch.Overlaps:
	case outcome.Known && unset != "":
		fault.Message = "the elector's identity is " + quote(outcome.Text()) + " because the container does not set " + unset + allLead + "; set it from the pod's metadata.name"
	case outcome.Known && !outcome.IsZero():
		fault.Message = "the elector's identity is " + quote(outcome.Text()) + " in every pod" + allLead + identityRemedy
	case parts != "":
		fault.Message = "the elector's identity is made only of " + parts + ", so two pods can have the same one and both lead; add the pod's name or a UUID to it"
	}
	return fault
}

// sharedParts names the origins of an identity, or returns "" if any may tell two pods apart.
func sharedParts(origins []symbolic.Origin, shared func(symbolic.Origin) string) string {
	var parts []string
	for _, origin := range origins {
		part := shared(origin)
		if origin.Kind == symbolic.PerProcess && knowledge.IsProcessID(origin.Name) {
			part = "the process ID"
		}
		if part == "" && !origin.Fixed() {
			return ""
		}
		if part != "" && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return rules.List(parts)
}

func hasOrigin(setting election.Setting, wanted symbolic.Origin) bool {
	return slices.ContainsFunc(setting.Origins, func(o symbolic.Origin) bool { return o.Kind == wanted.Kind && o.Name == wanted.Name && !o.Derived })
}

func unsetVariables(origins []symbolic.Origin, inputs symbolic.Inputs) string {
	var names []string
	for _, origin := range origins {
		if _, isSet := inputs.Env[origin.Name]; origin.Kind == symbolic.FromEnv && origin.Name != "" && !isSet && !inputs.Hidden[origin.Name] {
			names = append(names, origin.Name)
		}
	}
	return strings.Join(names, " or ")
}
