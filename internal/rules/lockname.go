package rules

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
)

func lockName(site *election.Site, _ Options) (findings []Finding) {
	// An empty flag default is the deployment's to fill, and an empty package variable the linker's.
	emptyIsFinal := site.Fixed(election.ID) && !flow.IsPackageVariable(site.Settings[election.ID].Value)
	if fault, found := NameFault(site, election.Defaults(), emptyIsFinal); found {
		finding := fault.finding(site)
		finding.Variant = fault.Message
		findings = append(findings, finding)
	}
	if list, found := site.IsListOfNamespaces(); found && !site.CustomLock {
		finding := atSite(site, site.Settings[election.Namespace].Pos, fmt.Sprintf(
			"the lock namespace comes from %s, which is also split at commas, so with more than one namespace in it the Lease cannot be created and no pod leads; use the pod's own namespace",
			originName(list)))
		finding.Variant = "namespace"
		findings = append(findings, finding)
	}
	return findings
}

// NameFault returns what is wrong with a site's lock name.
func NameFault(site *election.Site, inputs flow.Inputs, emptyIsFinal bool) (Fault, bool) {
	outcomes := site.Outcomes(site.Settings[election.ID].Value, inputs)
	if site.CustomLock || len(outcomes) == 0 {
		return Fault{}, false
	}
	fault := func(format string, args ...any) (Fault, bool) {
		return Fault{[]election.Key{election.ID, election.Enabled}, fmt.Sprintf(format, args...)}, true
	}
	all := func(test func(election.Outcome) bool) bool {
		return !slices.ContainsFunc(outcomes, func(o election.Outcome) bool { return !test(o) })
	}
	for _, outcome := range outcomes {
		name := site.LockName(outcome.Text())
		// A deployment or the linker may fill an empty part, or the path may be one that is never taken.
		incomplete := outcome.HasEmptyPart && (!emptyIsFinal || site.Fixed(election.ID) || len(outcomes) > 1)
		if reason := invalidName(name); outcome.Known && name != "" && reason != "" && !incomplete {
			return fault("lock name %s%s is not a valid Lease name (%s), so the API server refuses it and no pod ever leads; use lower-case letters, digits, '-' and '.'",
				quote(name), source(outcome.Origins, inputs), reason)
		}
	}
	defaulted := site.API == election.Manager && site.Versions.ControllerRuntime.Before(knowledge.ManagerRequiresID)
	if emptyIsFinal && !defaulted && all(func(o election.Outcome) bool { return o.Known && o.IsZero() }) {
		return fault("election can be on but the lock name is empty%s, so the program fails to start or never leads; give it a name that is unique to this program",
			source(outcomes[0].Origins, inputs))
	}
	if all(func(o election.Outcome) bool { return !o.Known && perProcess(o.Origins) != "" }) {
		return PerProcessFault(perProcess(outcomes[0].Origins)), true
	}
	return Fault{}, false
}

// PerProcessFault is that of a lock name which depends on source.
func PerProcessFault(source string) Fault {
	return Fault{[]election.Key{election.ID}, "the lock name depends on " + source +
		", which differs in each process, so every replica takes a lock of its own and leads; use one name for all of them"}
}

// perProcess returns the origin that differs in each process, unless a flag can stand in for it.
func perProcess(origins []flow.Origin) (name string) {
	for _, origin := range origins {
		if origin.Kind == flow.FromFlag && !origin.Derived {
			return ""
		}
		if !origin.Compared && (origin.Kind == flow.PerProcess || origin.Kind == flow.FromEnv && knowledge.IsPerPodVariable(origin.Name)) {
			name = origin.Name
		}
	}
	return name
}

func originName(origin flow.Origin) string {
	if origin.Kind == flow.FromFlag {
		return "--" + origin.Name
	}
	return origin.Name
}

// invalidName says why a name is not a DNS-1123 subdomain, or returns "".
func invalidName(name string) string {
	const longest = 253
	if bad := regexp.MustCompile(`[^a-z0-9.-]`).FindString(name); bad != "" {
		return fmt.Sprintf("it has %q", bad)
	}
	if len(name) > longest {
		return fmt.Sprintf("it has %d characters, and %d are allowed", len(name), longest)
	}
	if regexp.MustCompile(`^[.-]|[.-]$|\.[.-]|-\.`).MatchString(name) {
		return "each part between dots must begin and end with a letter or digit"
	}
	return ""
}
