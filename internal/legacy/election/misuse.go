package election

import (
	"slices"

	"github.com/lelint/lelint/internal/legacy/flow"
)

// IdleTiming returns a timing that the code sets although it leaves election
// off for good, right there. A copy for a second manager does not count.
func (s *Site) IdleTiming() (Key, bool) {
	if s.API != Manager || s.path.IsDead() || !s.Fixed(Enabled) || s.HasStray(Enabled) || slices.ContainsFunc(s.Run.Sites, (*Site).CanElect) {
		return 0, false
	}
	prog := s.Run.Entry.File.Pkg.Program
	if enabled := s.Settings[Enabled]; enabled.Pos.IsValid() && slices.ContainsFunc(enabled.Origins, func(o flow.Origin) bool {
		return o.Kind != flow.FromConst || prog.Label(o.Pos) != prog.Label(enabled.Pos)
	}) {
		return 0, false
	}
	for _, key := range Timings() {
		if pos := s.Settings[key].Pos; pos.IsValid() && prog.FileAt(pos).Pkg == prog.FileAt(s.Pos).Pkg &&
			slices.ContainsFunc(s.Settings[key].Origins, func(o flow.Origin) bool { return o.Kind == flow.FromConst || o.Kind == flow.FromFlag }) {
			return key, true
		}
	}
	return 0, false
}

// IsListOfNamespaces reports whether the lock's namespace is always a value that the program also splits at commas.
func (s *Site) IsListOfNamespaces() (flow.Origin, bool) {
	m := s.Run.machine
	origins := s.Settings[Namespace].Origins
	if len(origins) == 0 || origins[0].Derived || origins[0].Name == "" {
		return flow.Origin{}, false
	}
	source := origins[0]
	isSource := func(o flow.Origin) bool { return o.Kind == source.Kind && o.Name == source.Name }
	for _, outcome := range s.Outcomes(s.Settings[Namespace].Value, flow.Inputs{}) {
		if !slices.ContainsFunc(outcome.Origins, isSource) {
			return source, false
		}
	}
	return source, slices.ContainsFunc(m.Splits, func(split flow.Value) bool { return slices.ContainsFunc(m.Origins(split, nil), isSource) })
}
