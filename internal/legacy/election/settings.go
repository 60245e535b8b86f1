package election

import (
	"go/token"
	"slices"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/flow"
)

// CanElect reports whether election can be on.
func (s *Site) CanElect() bool { return s.canElect }

// CanBe reports whether a switch can have the given value when the program is started with inputs.
func (s *Site) CanBe(key Key, value bool, inputs flow.Inputs) bool {
	can := false
	complete := s.Run.machine.Explore(s.pathFor(key), inputs, func(w *flow.World) { can = can || w.Holds(s.Settings[key].Value) == value })
	return can || !complete
}

// pathFor returns what may be taken for granted about a setting. A guard is not evidence for itself.
func (s *Site) pathFor(key Key) *flow.Guard {
	if key == Enabled && s.guarded {
		return nil
	}
	return s.path
}

// Fixed reports whether every origin of a setting is compiled in.
func (s *Site) Fixed(key Key) bool {
	return !slices.ContainsFunc(s.Settings[key].Origins, func(o flow.Origin) bool { return !o.Fixed() })
}

// Unset reports whether the code never sets a setting.
func (s *Site) Unset(key Key) bool {
	return !s.Settings[key].Pos.IsValid() && !slices.ContainsFunc(s.Settings[key].Origins, func(o flow.Origin) bool { return o.Kind != flow.Unset })
}

// Configurable reports whether anything but a rebuild may change a setting. A
// flag that is meant to but does not counts: that is another mistake.
func (s *Site) Configurable(key Key) bool {
	return !s.Fixed(key) || len(flow.EarlyReads(s.Settings[key].Value)) > 0 ||
		slices.ContainsFunc(s.Run.machine.Inputs(s.Settings[key].Value), func(o flow.Origin) bool { return o.Kind != flow.Opaque })
}

// Releases reports whether release is on, in the code or by the default of a flag.
func (s *Site) Releases() bool {
	return slices.ContainsFunc(s.Settings[Release].Origins, func(o flow.Origin) bool { return o.Value.True() && !o.Derived })
}

// GracefulTimeoutValue returns a manager's graceful shutdown timeout, if the code sets it to one value.
func (s *Site) GracefulTimeoutValue() (time.Duration, bool) {
	value, known := s.Value(s.GracefulTimeout.Value, Defaults())
	timeout, _ := value.Duration()
	return timeout, known && value.IsNumber()
}

// Value returns the value of v, a setting of the site, if it has just one when the program is started with inputs.
func (s *Site) Value(v flow.Value, inputs flow.Inputs) (flow.Scalar, bool) {
	var value flow.Scalar
	single, first := true, true
	complete := s.Run.machine.Explore(s.path, inputs, func(w *flow.World) {
		next, known := w.Eval(v)
		single = single && known && (first || next.Equal(value))
		value, first = next, false
	})
	if !single || !complete {
		return flow.Scalar{}, false
	}
	return value, true
}

// An Outcome is one value that a setting takes while election is on.
type Outcome struct {
	flow.Scalar
	Known bool
	// HasEmptyPart is set if the value is put together from strings of which one is empty.
	HasEmptyPart bool
	// Origins are those of this value alone.
	Origins []flow.Origin
}

// Outcomes returns the values of v, a setting of the site, when the program is started with inputs.
func (s *Site) Outcomes(v flow.Value, inputs flow.Inputs) []Outcome {
	var outcomes []Outcome
	m := s.Run.machine
	complete := m.Explore(s.path, inputs, func(w *flow.World) {
		if w.Holds(s.Settings[Enabled].Value) {
			value, known := w.Eval(v)
			outcomes = append(outcomes, Outcome{value, known, w.HasEmptyPart(v), w.Origins(v)})
		}
	})
	if !complete {
		return []Outcome{{Origins: []flow.Origin{{}}}}
	}
	return outcomes
}

// Defaults are the inputs of a program whose flags have their defaults, but for any switch.
func Defaults() flow.Inputs { return flow.Inputs{Started: true, AnySwitches: true} }

// Label names a position for a message.
func (s *Site) Label(pos token.Pos) string { return s.Run.Entry.File.Pkg.Program.Label(pos) }

// IsLocal reports whether pos is in the file of the site.
func (s *Site) IsLocal(pos token.Pos) bool {
	prog := s.Run.Entry.File.Pkg.Program
	return prog.FileAt(pos) == prog.FileAt(s.Pos)
}

// ServesTests reports whether the site is in a test helper, which starts and stops it as no deployment does.
func (s *Site) ServesTests() bool {
	return slices.ContainsFunc(s.Run.Entry.File.Pkg.Program.FileAt(s.Pos).Imports, knowledge.IsTesting)
}

// At returns a place at pos, or at the site if pos is NoPos.
func (s *Site) At(pos token.Pos) Place {
	if !pos.IsValid() {
		return s.Place
	}
	return Place{pos, s.Stack}
}

// ParsedFlags returns the flags that the site's command has, and that are
// parsed before the element of a struct literal at pos is evaluated.
func (s *Site) ParsedFlags(pos token.Pos) (flags []*flow.Flag) {
	i := slices.IndexFunc(s.Run.assignments, func(a assignment) bool { return a.Pos == pos })
	for _, flag := range s.Run.machine.Flags {
		if i >= 0 && flag.ParsedBy(s.Run.assignments[i].parses) && flag.AppliesTo(s.Command) {
			flags = append(flags, flag)
		}
	}
	return flags
}
