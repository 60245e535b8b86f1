package analyzers

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
)

// This file has the part of durations that its options turn on.

// policyFault returns the first set of a site's timings that breaks the policy.
func policyFault(site *election.Site, launch rules.Launch, policy election.Policy) (rules.Fault, bool) {
	if site.IsMutex() {
		return rules.Fault{}, false
	}
	if site.Library.ForLife && policy.MaxFailover > 0 {
		return rules.Fault{Message: fmt.Sprintf(
			"a lock for life is freed only when its pod is deleted, so no failover is sure to take under %s (max-failover); elect on a Lease", policy.MaxFailover)}, true
	}
	for _, triple := range site.Triples(launch.Inputs) {
		timings, known := triple.Timings()
		if !known || !election.Workable(timings) || policy.Allows(timings) {
			continue
		}
		advised, _ := policy.Nearest(timings) // the settings are refused if no timings meet them
		return rules.Fault{
			Keys:    []election.Key{election.Renew, election.Retry, election.Lease},
			Message: fmt.Sprintf("with timings %s/%s/%s, %s; set %s", timings.Lease, timings.Renew, timings.Retry, breach(timings, policy), advice(site, launch, advised)),
		}, true
	}
	return rules.Fault{}, false
}

func breach(timings knowledge.Timings, policy election.Policy) string {
	var faults []string
	figures := election.FailoverOf(timings)
	if figures.Outage < policy.MinOutage {
		faults = append(faults, fmt.Sprintf("the leader survives an API outage of only %s, not %s (min-outage)", figures.Outage, policy.MinOutage))
	}
	if policy.MaxFailover > 0 && figures.Expiry > policy.MaxFailover {
		faults = append(faults, fmt.Sprintf("a crash leaves no leader for up to %s, more than %s (max-failover)", rules.Span(figures.Expiry), policy.MaxFailover))
	}
	return strings.Join(faults, ", and ")
}

func advice(site *election.Site, launch rules.Launch, advised knowledge.Timings) string {
	values := map[election.Key]time.Duration{election.Lease: advised.Lease, election.Renew: advised.Renew, election.Retry: advised.Retry}
	var parts []string
	for _, key := range election.Timings() {
		parts = append(parts, fmt.Sprintf("%s %s (%s)", key.Noun(), values[key], howToSet(site, launch, key, values[key])))
	}
	return rules.List(parts)
}

// howToSet names what gives a timing its value, and the text to give it where that is no duration.
func howToSet(site *election.Site, launch rules.Launch, key election.Key, value time.Duration) string {
	control := site.Control(key)
	if control == "" {
		return "in the code"
	}
	isShared := slices.ContainsFunc(election.Timings(), func(other election.Key) bool { return other != key && site.Control(other) == control })
	isGivenText := strings.ContainsAny(control[:1], "-$")
	if name := launch.HelmValues[key]; name != "" {
		control = "Helm value " + name
	}
	switch text := site.Spelling(key, value, launch.Inputs); {
	case text == "" && isShared && isGivenText:
		return "in the code, which computes it from " + control
	case text == "" || text == value.String():
		return control
	default:
		return control + "=" + text
	}
}
