package rules

import (
	"fmt"
	"slices"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// A Fault is a wrong value of a site, for some way of starting the program.
type Fault struct {
	// Keys are the settings involved, the one to change first.
	Keys    []election.Key
	Message string
}

func (f Fault) finding(site *election.Site) Finding {
	i := slices.IndexFunc(f.Keys, func(key election.Key) bool { return site.Settings[key].Pos.IsValid() })
	return atSite(site, site.Settings[f.Keys[max(i, 0)]].Pos, f.Message)
}

func durations(site *election.Site, opts Options) []Finding {
	if fault, found := TimingFault(site, election.Defaults(), opts); found {
		return []Finding{fault.finding(site)}
	}
	return nil
}

// TimingFault returns the first thing that is wrong with a site's timings.
func TimingFault(site *election.Site, inputs flow.Inputs, opts Options) (Fault, bool) {
	triples := site.Triples(inputs)
	for _, check := range []func(election.Triple, flow.Inputs) Fault{singleFault, orderFault, outageFault(opts.MinOutage)} {
		for _, triple := range triples {
			if fault := check(triple, inputs); fault.Message != "" {
				return fault, true
			}
		}
	}
	return Fault{}, false
}

func describe(t election.Triple, key election.Key, inputs flow.Inputs) string {
	return fmt.Sprintf("%s %s%s", key.Noun(), t.Of(key).Value, source(t.Of(key).Origins, inputs))
}

func singleFault(t election.Triple, inputs flow.Inputs) Fault {
	for _, key := range election.Timings() {
		switch timing := t.Of(key); {
		case timing.UnitTwice:
			return Fault{[]election.Key{key}, fmt.Sprintf(
				"the %s%s is a duration multiplied by a unit again, so it is years long or overflows, and a standby never takes over; drop the second unit", key.Noun(), source(timing.Origins, inputs))}
		case timing.Known && timing.Value <= 0:
			return Fault{[]election.Key{key}, fmt.Sprintf("%s is not positive, so client-go refuses to start the election; set it above zero", describe(t, key, inputs))}
		}
	}
	if t.Lease.Known && t.Lease.Value < time.Second {
		return Fault{[]election.Key{election.Lease}, fmt.Sprintf(
			"%s is under a second, which a Lease stores as 0 and the API server rejects, so no pod ever leads; multiply it by time.Second", describe(t, election.Lease, inputs))}
	}
	return Fault{}
}

func orderFault(t election.Triple, inputs flow.Inputs) Fault {
	if t.Lease.Meets(t.Renew) && t.Lease.Value <= t.Renew.Value {
		return Fault{[]election.Key{election.Lease, election.Renew}, fmt.Sprintf(
			"%s is not longer than %s, so client-go refuses to start the election; lengthen the lease or shorten the deadline",
			describe(t, election.Lease, inputs), describe(t, election.Renew, inputs))}
	}
	if t.Renew.Meets(t.Retry) && t.Renew.Value <= election.Jittered(t.Retry.Value) {
		return Fault{[]election.Key{election.Renew, election.Retry}, fmt.Sprintf(
			"%s is not longer than 1.2 times %s, so client-go refuses to start the election; make the deadline longer than %s or shorten the period",
			describe(t, election.Renew, inputs), describe(t, election.Retry, inputs), election.Jittered(t.Retry.Value))}
	}
	return Fault{}
}

func outageFault(wanted time.Duration) func(election.Triple, flow.Inputs) Fault {
	return func(t election.Triple, inputs flow.Inputs) Fault {
		if wanted == 0 || !t.Renew.Meets(t.Retry) {
			return Fault{}
		}
		survived := election.FailoverOf(knowledge.Timings{Renew: t.Renew.Value, Retry: t.Retry.Value}).Outage
		if survived >= wanted {
			return Fault{}
		}
		return Fault{[]election.Key{election.Renew, election.Retry, election.Lease}, fmt.Sprintf(
			"%s with %s survives an API outage of only %s, so the leader restarts in one of %s (min-outage); raise the deadline to at least %s, and the lease above it",
			describe(t, election.Renew, inputs), describe(t, election.Retry, inputs), survived, wanted, ((wanted+t.Retry.Value-1)/t.Retry.Value+1)*t.Retry.Value)}
	}
}
