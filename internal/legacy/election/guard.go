package election

import (
	"slices"

	"github.com/lelint/lelint/internal/legacy/flow"
)

// guard returns the on/off switch of a site that has no field for it: the
// conditions under which the election is run.
func (s *Site) guard() Setting {
	m := s.Run.machine
	path := s.path
	if len(s.campaigns) == 1 {
		path = s.campaigns[0].end.Path
	}
	var named, others []*flow.Guard
	for g := path; g != nil; g = g.Parent {
		inputs := m.Inputs(g.Cond)
		_, dead := g.Cond.(*flow.Const)
		switch {
		case dead:
			return Setting{Value: g.Cond, Pos: g.Pos()}
		case g.Incidental():
		case slices.ContainsFunc(inputs, isSwitch) || len(flow.EarlyReads(g.Cond)) > 0:
			named = append(named, g)
		// Past an early return, only a choice between two ways to work is a
		// switch; a check of the arguments or a --version is not.
		case !g.Residual, g.Other().Works && slices.ContainsFunc(inputs, func(o flow.Origin) bool { return o.Kind != flow.Opaque }):
			others = append(others, g)
		}
	}
	result := s.Settings[Enabled]
	if len(named) == 0 {
		named = others
		if !s.Run.IsMain() && s.Command == nil {
			result.Value = m.And(&flow.Unknown{Kind: flow.FromCaller, Pos: s.Run.Entry.Node.Pos()}, result.Value)
		}
	}
	for _, g := range named {
		cond := g.Cond
		if !g.Holds {
			cond = m.Not(cond)
		}
		result = Setting{Value: m.And(result.Value, cond), Pos: g.Pos()}
	}
	return result
}

func isSwitch(origin flow.Origin) bool {
	key, ok := FlagSetting(origin.Name)
	return ok && key == Enabled
}
