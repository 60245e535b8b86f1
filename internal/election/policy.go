package election

import (
	"slices"
	"strconv"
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

// HasFixedTimings reports whether the timings are known, and only a rebuild changes them. A policy is then judged in the code alone.
func (s *Site) HasFixedTimings() bool {
	hasControl := slices.ContainsFunc(Timings(), func(key Key) bool { return s.Control(key) != "" })
	return s.Library.ForLife || !hasControl && s.KnowsTimings(s.Undeployed())
}

// Undeployed returns the inputs that stand for a site without a deployment: nothing is set, unless it takes a variable to turn election on.
func (s *Site) Undeployed() symbolic.Inputs {
	if s.CanBe(Enabled, true, Unconfigured()) {
		return Unconfigured()
	}
	return Defaults()
}

// Control says how a user changes a setting without a rebuild, as "--name" or "$NAME". It is "" if they cannot.
func (s *Site) Control(key Key) string {
	origin, found := s.controlOrigin(key)
	switch {
	case !found:
		return ""
	case origin.Kind == symbolic.FromFlag:
		return "--" + origin.Name
	case origin.Kind == symbolic.FromEnv:
		return "$" + origin.Name
	}
	return "the configuration"
}

// controlOrigin returns the first flag that gives a setting its value, or else the first variable or file.
func (s *Site) controlOrigin(key Key) (control symbolic.Origin, found bool) {
	for _, origin := range s.Inputs(key) {
		if origin.Compared {
			continue
		}
		if origin.Kind == symbolic.FromFlag {
			return origin, true
		}
		isControl := origin.Kind == symbolic.FromEnv && origin.Name != "" || origin.Kind == symbolic.FromConfig
		if isControl && !found {
			control, found = origin, true
		}
	}
	return control, found
}

// Spelling returns the text that makes a timing's flag or variable give a value, such as "64" where it counts seconds.
// It is "" if no usual form is seen to, as where the timing is a share of another.
func (s *Site) Spelling(key Key, value time.Duration, inputs symbolic.Inputs) string {
	origin, _ := s.controlOrigin(key)
	gives := func(inputs symbolic.Inputs, wanted time.Duration) bool {
		return slices.ContainsFunc(s.Triples(inputs), func(t Triple) bool { return t.Of(key).Known && t.Of(key).Value == wanted })
	}
	// A program may fall back on today's value for text that it cannot read, so that value would prove nothing.
	trial := value
	for gives(inputs, trial) {
		trial += time.Second
	}
	for _, spell := range []func(time.Duration) string{time.Duration.String, secondsText, millisecondsText} {
		if gives(inputs.With(origin, spell(trial)), trial) {
			return spell(value)
		}
	}
	return ""
}

func secondsText(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) }

func millisecondsText(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }
