package election

import (
	"slices"
	"time"

	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

// Defaults are the inputs of a program whose flags have their defaults, but for any switch.
func Defaults() symbolic.Inputs { return symbolic.Inputs{Started: true, AnySwitches: true} }

// Unconfigured are the inputs of a program that is given no variables, and no flags but to turn election on.
func Unconfigured() symbolic.Inputs {
	return symbolic.Inputs{Started: true, AnySwitches: true, EnvComplete: true}
}

// PathFor returns what may be taken for granted about a setting. A guard is not evidence for itself.
func (s *Site) PathFor(key Key) []symbolic.Fact {
	if key == Enabled && s.Guarded {
		return nil
	}
	return s.Path
}

// CanBe reports whether a switch can have the given value when the program is started with inputs.
func (s *Site) CanBe(key Key, value bool, inputs symbolic.Inputs) bool {
	values, complete := symbolic.Explore(s.Entry.Graph, s.PathFor(key), inputs, func(w *symbolic.World) bool {
		return w.Holds(s.Settings[key].Value)
	})
	return !complete || slices.Contains(values, value)
}

// Fixed reports whether every origin of a setting is compiled in.
func (s *Site) Fixed(key Key) bool {
	for _, origin := range s.Settings[key].Origins {
		if !origin.Fixed() {
			return false
		}
	}
	return true
}

// Unset reports whether the code never sets a setting.
func (s *Site) Unset(key Key) bool {
	for _, origin := range s.Settings[key].Origins {
		if origin.Kind != symbolic.Unset {
			return false
		}
	}
	return !s.Settings[key].Pos.IsValid()
}

// Inputs returns the origins of a setting that are not fixed, those of the conditions that choose it included.
func (s *Site) Inputs(key Key) []symbolic.Origin {
	return s.Entry.Graph.Inputs(s.Settings[key].Value)
}

// Configurable reports whether anything but a rebuild may change a setting. A
// flag that is meant to but does not counts: that is another mistake.
func (s *Site) Configurable(key Key) bool {
	if !s.Fixed(key) || s.Settings[key].Stray {
		return true
	}
	for _, input := range s.Inputs(key) {
		if input.Kind != symbolic.Opaque {
			return true
		}
	}
	return false
}

// Releases reports whether release is on, in the code or by the default of a flag.
func (s *Site) Releases() bool {
	for _, origin := range s.Settings[Release].Origins {
		if origin.Value.True() && !origin.Derived {
			return true
		}
	}
	return false
}

// Value returns the value of a setting of the site, if it has just one when the program is started with inputs.
func (s *Site) Value(setting Setting, inputs symbolic.Inputs) (symbolic.Scalar, bool) {
	return s.Entry.Graph.Value(setting.Value, s.Path, inputs, nil)
}

// GracefulTimeoutValue returns a manager's graceful shutdown timeout, if the code sets it to one value while election is on.
func (s *Site) GracefulTimeoutValue() (time.Duration, bool) {
	values, complete := whileElecting(s, Defaults(), func(w *symbolic.World) symbolic.Scalar {
		if value, known := w.Eval(s.GracefulTimeout.Value); known {
			return value
		}
		return symbolic.Scalar{}
	})
	if !complete || len(slices.Compact(values)) != 1 || !values[0].IsNumber() {
		return 0, false
	}
	return values[0].Duration()
}

// An Outcome is one value that a setting takes while election is on.
type Outcome struct {
	symbolic.Scalar
	Known bool
	// HasEmptyPart is set if the value is put together from strings of which one is empty.
	HasEmptyPart bool
	// Linked is set if the value is that of a package variable, which the linker's
	// -X can replace. HasLinkedPart is set if a part of it is.
	Linked, HasLinkedPart bool
	// Origins are those of this value alone.
	Origins []symbolic.Origin
}

// Outcomes returns the values of a setting when the program is started with inputs.
func (s *Site) Outcomes(key Key, inputs symbolic.Inputs) []Outcome {
	return s.outcomes(s.Settings[key].Value, inputs)
}

// OnlyText returns the text that a setting has while election is on, if it has just one when the program is started with inputs.
func (s *Site) OnlyText(key Key, inputs symbolic.Inputs) (string, bool) {
	outcomes := s.Outcomes(key, inputs)
	for _, outcome := range outcomes {
		if !outcome.Known || outcome.Text() != outcomes[0].Text() {
			return "", false
		}
	}
	if len(outcomes) == 0 {
		return "", false
	}
	return outcomes[0].Text(), true
}

// IdentityOutcomes is Outcomes for the elector's identity.
func (s *Site) IdentityOutcomes(inputs symbolic.Inputs) []Outcome {
	return s.outcomes(s.Identity.Value, inputs)
}

func (s *Site) outcomes(ref symbolic.Ref, inputs symbolic.Inputs) []Outcome {
	outcomes, complete := whileElecting(s, inputs, func(w *symbolic.World) Outcome {
		value, known := w.Eval(ref)
		return Outcome{value, known, w.HasEmptyPart(ref), w.IsLinked(ref), w.HasLinkedPart(ref), w.Origins(ref)}
	})
	if !complete {
		return []Outcome{{Origins: []symbolic.Origin{{}}}}
	}
	return outcomes
}

// whileElecting returns the result of visit in each world in which election is on.
func whileElecting[T any](s *Site, inputs symbolic.Inputs, visit func(*symbolic.World) T) ([]T, bool) {
	all, complete := symbolic.Explore(s.Entry.Graph, s.Path, inputs, func(w *symbolic.World) []T {
		if !w.Holds(s.Settings[Enabled].Value) {
			return nil
		}
		return []T{visit(w)}
	})
	return slices.Concat(all...), complete
}

// IsLocal reports whether pos is in the file of the site.
func (s *Site) IsLocal(pos place.Position) bool { return pos.File == s.Pos.File }

// At returns a place at pos that is reached as the site is, or the site's own if pos is nowhere.
func (s *Site) At(pos place.Position) place.Place {
	if !pos.IsValid() {
		return s.Place
	}
	return place.Place{Pos: pos, Calls: s.Calls}
}
