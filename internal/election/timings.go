package election

import (
	"slices"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Timing is one duration of a Triple.
type Timing struct {
	Value time.Duration
	Known bool
	// UnitTwice is set if a duration was multiplied by a unit. Value may then have overflowed.
	UnitTwice bool
	Origins   []symbolic.Origin
	// conditions are the open ones that the value depends on.
	conditions []symbolic.Ref
}

// Meets reports whether two known timings surely occur together: the
// conditions of one are among those of the other.
func (t Timing) Meets(other Timing) bool {
	return t.Known && other.Known && (isSubset(t.conditions, other.conditions) || isSubset(other.conditions, t.conditions))
}

func isSubset(few, many []symbolic.Ref) bool {
	for _, cond := range few {
		if !slices.Contains(many, cond) {
			return false
		}
	}
	return true
}

// A Triple is one combination of the three timings.
type Triple struct{ Lease, Renew, Retry Timing }

// Of returns one of the timings.
func (t *Triple) Of(key Key) *Timing {
	switch key {
	case Lease:
		return &t.Lease
	case Renew:
		return &t.Renew
	}
	return &t.Retry
}

// Triples returns the timings that the site can elect with when the program is started with inputs.
func (s *Site) Triples(inputs symbolic.Inputs) []Triple {
	if s.Library.ForLife {
		return nil
	}
	triples, complete := whileElecting(s, inputs, func(w *symbolic.World) Triple {
		var triple Triple
		for _, key := range Timings() {
			*triple.Of(key) = timingIn(w, s.Settings[key].Value)
		}
		return triple
	})
	if !complete {
		return nil
	}
	for _, key := range Timings() {
		s.forgetSentinels(triples, key)
	}
	return triples
}

func timingIn(w *symbolic.World, ref symbolic.Ref) Timing {
	var timing Timing
	timing.conditions = w.Trace(func() {
		value, known := w.Eval(ref)
		timing.UnitTwice = known && value.UnitTwice
		timing.Value, timing.Known = value.Duration()
		timing.Known = timing.Known && known && !timing.UnitTwice
	})
	timing.Origins = w.Origins(ref)
	return timing
}

// forgetSentinels makes a zero unknown where it may only mean "not set": on
// some paths but not all, or in a flag that the program tests or hands to unread code.
func (s *Site) forgetSentinels(triples []Triple, key Key) {
	var zeros []*Timing
	for i := range triples {
		if timing := triples[i].Of(key); timing.Known && timing.Value == 0 {
			zeros = append(zeros, timing)
		}
	}
	for _, timing := range zeros {
		timing.Known = len(zeros) == len(triples)
		for _, origin := range timing.Origins {
			if origin.Flag != nil && (origin.Flag.Tested || s.Entry.CommandLine.Opaque) {
				timing.Known = false
			}
		}
	}
}

// UsualTimings returns the valid timings of a program started with inputs and
// nothing else; of several, those with the shortest lease.
func (s *Site) UsualTimings(inputs symbolic.Inputs) (usual knowledge.Timings, found bool) {
	for _, t := range s.Triples(inputs) {
		timings := knowledge.Timings{Lease: t.Lease.Value, Renew: t.Renew.Value, Retry: t.Retry.Value}
		valid := t.Lease.Known && t.Renew.Known && t.Retry.Known && Workable(timings)
		if valid && (!found || timings.Lease < usual.Lease) {
			usual, found = timings, true
		}
	}
	return usual, found
}
