package analyzers

import (
	"fmt"
	"time"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func durations(site *election.Site, opts rules.Options) []rules.Finding {
	if fault, found := timingFault(site, election.Defaults()); found {
		return []rules.Finding{atFault(site, fault)}
	}
	if opts.Policy.IsZero() {
		return nil
	}
	if fault, found := policyFault(site, rules.Launch{Inputs: site.Undeployed()}, opts.Policy); found {
		finding := atFault(site, fault)
		finding.OfDefaults = !site.HasFixedTimings()
		return []rules.Finding{finding}
	}
	return nil
}

// deployedDurations leaves to the finding in the code a fault that the defaults have too, and a breach that no deployment can mend.
func deployedDurations(site *election.Site, launch rules.Launch, opts rules.Options) (rules.Fault, bool) {
	if _, inCode := timingFault(site, election.Defaults()); inCode {
		return rules.Fault{}, false
	}
	if fault, found := timingFault(site, launch.Inputs); found || opts.Policy.IsZero() || site.HasFixedTimings() {
		return fault, found
	}
	return policyFault(site, launch, opts.Policy)
}

// timingFault returns the first thing that is wrong with a site's timings.
func timingFault(site *election.Site, inputs symbolic.Inputs) (rules.Fault, bool) {
	triples := site.Triples(inputs)
	for _, check := range []func(election.Triple, symbolic.Inputs) rules.Fault{singleFault, orderFault} {
		for _, triple := range triples {
			if fault := check(triple, inputs); fault.Message != "" {
				return fault, true
			}
		}
	}
	return rules.Fault{}, false
}

func describeTiming(t election.Triple, key election.Key, inputs symbolic.Inputs) string {
	return fmt.Sprintf("%s %s%s", key.Noun(), t.Of(key).Value, source(t.Of(key).Origins, inputs))
}

func singleFault(t election.Triple, inputs symbolic.Inputs) rules.Fault {
	for _, key := range election.Timings() {
		switch timing := t.Of(key); {
		case timing.UnitTwice:
			return rules.Fault{Keys: []election.Key{key}, Message: fmt.Sprintf(
				"the %s%s is a duration multiplied by a unit again, so it is years long or overflows, and a standby never takes over; drop the second unit", key.Noun(), source(timing.Origins, inputs))}
		case timing.Known && timing.Value <= 0:
			return rules.Fault{Keys: []election.Key{key}, Message: fmt.Sprintf("%s is not positive, so client-go refuses to start the election; set it above zero", describeTiming(t, key, inputs))}
		}
	}
	if t.Lease.Known && t.Lease.Value < time.Second {
		return rules.Fault{Keys: []election.Key{election.Lease}, Message: fmt.Sprintf(
			"%s is under a second, which a Lease stores as 0 and the API server rejects, so no pod ever leads; multiply it by time.Second", describeTiming(t, election.Lease, inputs))}
	}
	return rules.Fault{}
}

func orderFault(t election.Triple, inputs symbolic.Inputs) rules.Fault {
	if t.Lease.Meets(t.Renew) && t.Lease.Value <= t.Renew.Value {
		return rules.Fault{Keys: []election.Key{election.Lease, election.Renew}, Message: fmt.Sprintf(
			"%s is not longer than %s, so client-go refuses to start the election; lengthen the lease or shorten the deadline",
			describeTiming(t, election.Lease, inputs), describeTiming(t, election.Renew, inputs))}
	}
	if t.Renew.Meets(t.Retry) && t.Renew.Value <= election.Jittered(t.Retry.Value) {
		return rules.Fault{Keys: []election.Key{election.Renew, election.Retry}, Message: fmt.Sprintf(
			"%s is not longer than 1.2 times %s, so client-go refuses to start the election; make the deadline longer than %s or shorten the period",
			describeTiming(t, election.Renew, inputs), describeTiming(t, election.Retry, inputs), election.Jittered(t.Retry.Value))}
	}
	return rules.Fault{}
}
