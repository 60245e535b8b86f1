package engine

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/election/libs"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// guard returns the on/off switch of a site that has no field for it: the
// conditions under which the election is run. A flag or variable that is named
// for election settles the matter; failing one, any real decision counts.
func (r *run) guard(draft *libs.Site) interp.Field {
	path := draft.Path
	if len(draft.Campaigns) == 1 {
		path = draft.Campaigns[0].End.Path
	}
	var named, others []*trace.Guard
	for g := path; g != nil; g = g.Parent {
		if g.Branch.Dead {
			return interp.Field{Value: &interp.Const{Scalar: symbolic.Bool(false), Pos: g.Branch.Pos}, Pos: g.Branch.Pos}
		}
		if g.Branch.Incidental {
			continue
		}
		switch cond := r.m.Cond(g); {
		case r.namesSwitch(cond):
			named = append(named, g)
		case picksProgram(cond), saysNoError(cond, g.Holds):
		// Past an early return, only a choice between two ways to work is a switch; a check of the arguments or a --version is not.
		case !g.Residual || g.Other().Works:
			others = append(others, g)
		}
	}
	result := draft.Settings[election.Enabled]
	if len(named) == 0 {
		named = others
		if !r.entry.IsMain() && draft.Command == nil {
			result.Value = r.m.And(&interp.Unknown{Kind: symbolic.FromCaller, Pos: r.entry.Syntax().Pos()}, result.Value)
		}
	}
	for _, g := range named {
		cond := r.m.Cond(g)
		if !g.Holds {
			cond = r.m.Not(cond)
		}
		result = interp.Field{Value: r.m.And(result.Value, cond), Pos: g.Branch.Pos}
	}
	return result
}

// namesSwitch reports whether a condition depends on a flag or variable that is named for turning election on.
func (r *run) namesSwitch(cond interp.Value) (named bool) {
	interp.Walk(func(v interp.Value) bool {
		input, ok := v.(*interp.Input)
		if ok {
			name := input.Name
			if input.Kind == symbolic.FromFlag {
				name = r.line.Flags[input.Flag-1].Name
			}
			key, isSetting := election.FlagSetting(name)
			named = named || isSetting && key == election.Enabled
		}
		// What went into a library's result does not make that a switch.
		u, unknown := v.(*interp.Unknown)
		if unknown && u.Prior != nil {
			named = named || r.namesSwitch(u.Prior)
		}
		return !named && !unknown
	}, cond)
	return named
}

// saysNoError reports whether a guard says that a library's result is nil. Without a type, that is how an error is tested.
func saysNoError(cond interp.Value, holds bool) bool {
	op, ok := cond.(*interp.Op)
	switch {
	case ok && op.Name == symbolic.Not:
		return saysNoError(op.Args[0], !holds)
	case ok && op.Name == symbolic.IsNil && holds:
		result, unknown := op.Args[0].(*interp.Unknown)
		return unknown && result.Name == ""
	}
	return false
}

// picksProgram reports whether a condition depends on nothing but the words of the command line, as the choice of a subcommand does.
func picksProgram(cond interp.Value) bool {
	words, other := false, false
	interp.Walk(func(v interp.Value) bool {
		switch v := v.(type) {
		case *interp.Input:
			other = true
		case *interp.Unknown:
			isArgs := v.IsSymbol() && v.From == interp.Symbol{Pkg: "os", Name: "Args"}
			words, other = words || isArgs, other || !isArgs && len(v.Inputs) == 0 && v.Prior == nil
		}
		return !other
	}, cond)
	return words && !other
}
