package analyzers

import (
	"fmt"
	"regexp"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func lockName(site *election.Site, _ rules.Options) (findings []rules.Finding) {
	// An empty flag default is the deployment's to fill.
	if fault, found := nameFault(site, election.Defaults(), site.Fixed(election.ID)); found {
		finding := atFault(site, fault)
		finding.Variant = fault.Message
		findings = append(findings, finding)
	}
	if list := site.NamespaceList; list != nil && !site.CustomLock {
		finding := atSite(site, site.Settings[election.Namespace].Pos, fmt.Sprintf(
			"the lock namespace comes from %s, which is also split at commas, so with more than one namespace in it the Lease cannot be created and no pod leads; use the pod's own namespace",
			originName(*list)))
		finding.Variant = "namespace"
		findings = append(findings, finding)
	}
	return findings
}

// deployedLockName leaves a fault that the defaults have too to the finding in the code.
func deployedLockName(site *election.Site, launch rules.Launch, _ rules.Options) (rules.Fault, bool) {
	if _, inCode := nameFault(site, election.Defaults(), false); inCode || site.CustomLock {
		return rules.Fault{}, false
	}
	if fault, found := nameFault(site, launch.Inputs, !site.Fixed(election.ID)); found {
		return fault, true
	}
	if field := launch.PerPod(election.ID); field != "" {
		return perProcessFault("the pod's " + field), true
	}
	return rules.Fault{}, false
}

// nameFault returns what is wrong with a site's lock name. emptyIsFinal says
// that no later flag or variable can fill a name that inputs leave empty.
func nameFault(site *election.Site, inputs symbolic.Inputs, emptyIsFinal bool) (rules.Fault, bool) {
	outcomes := site.Outcomes(election.ID, inputs)
	if site.CustomLock || len(outcomes) == 0 {
		return rules.Fault{}, false
	}
	keys := []election.Key{election.ID, election.Enabled}
	// An empty part proves nothing if it may yet be filled, or lies on a path that is never taken.
	emptyPartIsFinal := emptyIsFinal && !site.Fixed(election.ID) && len(outcomes) == 1
	alwaysEmpty, alwaysPerProcess := true, true
	for _, outcome := range outcomes {
		name := site.Library.LockName(outcome.Text())
		whole := outcome.Known && !outcome.HasLinkedPart && (!outcome.HasEmptyPart || emptyPartIsFinal)
		if reason := invalidName(name); whole && reason != "" {
			what := fmt.Sprintf("lock name %s%s is not a valid Lease name", quote(name), source(outcome.Origins, inputs))
			if !site.Library.HasOneLock() {
				what = fmt.Sprintf("component name %s%s starts the name of each Lease and is not valid in one", quote(name), source(outcome.Origins, inputs))
			}
			return rules.Fault{Keys: keys, Message: fmt.Sprintf(
				"%s (%s), so the API server refuses it and no pod ever leads; use lower-case letters, digits, '-' and '.'", what, reason)}, true
		}
		// The linker's -X may fill a package variable.
		alwaysEmpty = alwaysEmpty && outcome.Known && outcome.IsZero() && !outcome.Linked && !outcome.HasLinkedPart
		alwaysPerProcess = alwaysPerProcess && !outcome.Known && perProcess(outcome.Origins) != ""
	}
	switch {
	case alwaysEmpty && emptyIsFinal && !site.Library.DefaultsID:
		return rules.Fault{Keys: keys, Message: fmt.Sprintf(
			"election can be on but the lock name is empty%s, so the program fails to start or never leads; give it a name that is unique to this program",
			source(outcomes[0].Origins, inputs))}, true
	case alwaysPerProcess:
		return perProcessFault(perProcess(outcomes[0].Origins)), true
	}
	return rules.Fault{}, false
}

func perProcessFault(cause string) rules.Fault {
	return rules.Fault{Keys: []election.Key{election.ID}, Message: "the lock name depends on " + cause +
		", which differs in each process, so every replica takes a lock of its own and leads; use one name for all of them"}
}

// perProcess returns the origin that differs in each process, unless a flag can stand in for it.
func perProcess(origins []symbolic.Origin) (name string) {
	for _, origin := range origins {
		if origin.Kind == symbolic.FromFlag && !origin.Derived {
			return ""
		}
		if !origin.Compared && (origin.Kind == symbolic.PerProcess || origin.Kind == symbolic.FromEnv && knowledge.IsPerPodVariable(origin.Name)) {
			name = origin.Name
		}
	}
	return name
}

func originName(origin symbolic.Origin) string {
	if origin.Kind == symbolic.FromFlag {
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
