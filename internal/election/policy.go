package election

import (
	"slices"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Policy is what a user demands of the timings. A zero field demands nothing.
type Policy struct {
	// MinOutage is the API outage that the leader must survive.
	MinOutage time.Duration
	// MaxFailover is the longest time without a leader after a crash.
	MaxFailover time.Duration
}

// IsZero reports whether the policy allows any timings.
func (p Policy) IsZero() bool { return p == Policy{} }

// Allows reports whether timings work, and meet the policy.
func (p Policy) Allows(t knowledge.Timings) bool {
	if !Workable(t) {
		return false
	}
	figures := FailoverOf(t)
	return figures.Outage >= p.MinOutage && (p.MaxFailover == 0 || figures.Expiry <= p.MaxFailover)
}

// Nearest returns timings that the policy allows, and that change as little of today's as it can.
// It shortens the retry period only if it must, since that adds writes.
func (p Policy) Nearest(today knowledge.Timings) (knowledge.Timings, bool) {
	for retry := today.Retry; ; retry = shorter(retry) {
		leastRenew := max((p.MinOutage+retry-1)/retry+1, 2) * retry
		// A Lease stores whole seconds.
		lease := max(today.Lease, leastRenew+retry+time.Second-1).Truncate(time.Second)
		if p.MaxFailover > 0 {
			lease = min(lease, (p.MaxFailover - FailoverOf(knowledge.Timings{Retry: retry}).Expiry).Truncate(time.Second))
		}
		t := knowledge.Timings{Lease: lease, Renew: max(min(today.Renew, lease-retry), leastRenew), Retry: retry}
		if p.Allows(t) || retry <= shortestAdvised {
			return t, p.Allows(t)
		}
	}
}

// shortestAdvised is the shortest retry period that Nearest tries.
const shortestAdvised = 500 * time.Millisecond

// shorter halves a retry period, to whole seconds.
func shorter(retry time.Duration) time.Duration {
	if retry <= time.Second {
		return shortestAdvised
	}
	return max((retry / 2).Truncate(time.Second), time.Second)
}

// Timings returns the three values, if they are known and surely occur together.
func (t Triple) Timings() (knowledge.Timings, bool) {
	return knowledge.Timings{Lease: t.Lease.Value, Renew: t.Renew.Value, Retry: t.Retry.Value}, t.Lease.Meets(t.Renew) && t.Renew.Meets(t.Retry) && t.Lease.Meets(t.Retry)
}

// HasTimings reports whether the site is one that a policy is about: an operator's election on a lease.
func (s *Site) HasTimings() bool {
	return s.CanElect && !s.ServesTests && !s.Library.ForLife && !s.IsMutex()
}

// KnowsTimings reports whether all the timings are known that the site can elect with when the program is started with inputs.
func (s *Site) KnowsTimings(inputs symbolic.Inputs) bool {
	triples := s.Triples(inputs)
	for _, triple := range triples {
		if _, known := triple.Timings(); !known {
			return false
		}
	}
	return len(triples) > 0
}

// HasTimingControl reports whether a user can change any of the timings without a rebuild.
func (s *Site) HasTimingControl() bool {
	return slices.ContainsFunc(Timings(), func(key Key) bool { return s.Control(key) != "" })
}

// Control says how a user changes a setting without a rebuild, as "--name" or "$NAME". It is "" if they cannot.
func (s *Site) Control(key Key) string {
	control := ""
	for _, origin := range s.Inputs(key) {
		switch {
		case origin.Compared:
		case origin.Kind == symbolic.FromFlag:
			return "--" + origin.Name
		case origin.Kind == symbolic.FromEnv && origin.Name != "" && control == "":
			control = "$" + origin.Name
		case origin.Kind == symbolic.FromConfig && control == "":
			control = "the configuration"
		}
	}
	return control
}
