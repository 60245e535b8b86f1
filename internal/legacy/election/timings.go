package election

import (
	"cmp"
	"slices"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// A Timing is one duration of a Triple.
type Timing struct {
	Value time.Duration
	Known bool
	// UnitTwice is set if a duration was multiplied by a unit. Value may then have overflowed.
	UnitTwice bool
	Origins   []flow.Origin

	// conditions are the open ones that the value depends on.
	conditions []flow.Value
}

// Meets reports whether two known timings surely occur together: the
// conditions of one are among those of the other.
func (t Timing) Meets(other Timing) bool {
	within := func(few, many []flow.Value) bool {
		return !slices.ContainsFunc(few, func(cond flow.Value) bool { return !slices.Contains(many, cond) })
	}
	return t.Known && other.Known && (within(t.conditions, other.conditions) || within(other.conditions, t.conditions))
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
func (s *Site) Triples(inputs flow.Inputs) []Triple {
	if s.API == Become {
		return nil
	}
	var triples []Triple
	complete := s.Run.machine.Explore(s.path, inputs, func(w *flow.World) {
		if !w.Holds(s.Settings[Enabled].Value) {
			return
		}
		var triple Triple
		for _, key := range Timings() {
			timing := triple.Of(key)
			timing.conditions = w.Trace(func() {
				value, known := w.Eval(s.Settings[key].Value)
				timing.UnitTwice = known && value.Units > 1
				timing.Value, timing.Known = value.Duration()
				timing.Known = timing.Known && known && !timing.UnitTwice
			})
			timing.Origins = w.Origins(s.Settings[key].Value)
		}
		triples = append(triples, triple)
	})
	if !complete {
		return nil
	}
	s.forgetSentinels(triples)
	return triples
}

// forgetSentinels makes a zero unknown where it may only mean "not set": on
// some paths but not all, or in a flag that the program tests or hands to unread code.
func (s *Site) forgetSentinels(triples []Triple) {
	for _, key := range Timings() {
		isZero := func(t Triple) bool { return t.Of(key).Known && t.Of(key).Value == 0 }
		always := !slices.ContainsFunc(triples, func(t Triple) bool { return !isZero(t) })
		for i, triple := range triples {
			tested := slices.ContainsFunc(triple.Of(key).Origins, func(o flow.Origin) bool { return o.Flag != nil && (o.Flag.Tested || s.Run.machine.OpaqueFlags) })
			if isZero(triple) && (!always || tested) {
				triples[i].Of(key).Known = false
			}
		}
	}
}

// UsualTimings returns the valid timings of a program started with inputs and
// nothing else; of several, those with the shortest lease.
func (s *Site) UsualTimings(inputs flow.Inputs) (knowledge.Timings, bool) {
	var all []knowledge.Timings
	for _, t := range s.Triples(inputs) {
		timings := knowledge.Timings{Lease: t.Lease.Value, Renew: t.Renew.Value, Retry: t.Retry.Value}
		if t.Lease.Known && t.Renew.Known && t.Retry.Known && Workable(timings) {
			all = append(all, timings)
		}
	}
	if len(all) == 0 {
		return knowledge.Timings{}, false
	}
	return slices.MinFunc(all, func(a, b knowledge.Timings) int { return cmp.Compare(a.Lease, b.Lease) }), true
}

// Unconfigured are the inputs of a program that is given no variables, and no flags but to turn election on.
func Unconfigured() flow.Inputs {
	return flow.Inputs{Started: true, AnySwitches: true, EnvComplete: true}
}
