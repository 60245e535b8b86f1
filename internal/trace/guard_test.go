package trace

import "testing"

func TestPathsExcludeAndImply(t *testing.T) {
	outer, inner := &Branch{}, &Branch{}
	then, otherwise := &Guard{Branch: outer, Holds: true}, &Guard{Branch: outer}
	nested, past := &Guard{Branch: inner, Parent: then}, &Guard{Branch: outer, Holds: true, Residual: true}
	for name, c := range map[string]struct {
		from, to          *Guard
		excludes, implies bool
	}{
		"two empty paths":            {nil, nil, false, true},
		"into an arm":                {nil, then, false, false},
		"out of an arm":              {then, nil, false, true},
		"the same arm":               {then, &Guard{Branch: outer, Holds: true}, false, true},
		"the other arm":              {then, otherwise, true, false},
		"from deep in the other arm": {nested, otherwise, true, false},
		"to deep in the other arm":   {otherwise, nested, true, false},
		"out of an inner arm":        {nested, then, false, true},
		"an unrelated branch":        {then, &Guard{Branch: inner}, false, false},
		"past an early return":       {nil, past, false, true},
		"past one, inside of an arm": {nil, &Guard{Branch: inner, Residual: true, Parent: then}, false, false},
	} {
		if excludes, implies := c.from.Turns().Excludes(c.to), c.from.Implies(c.to); excludes != c.excludes || implies != c.implies {
			t.Errorf("%s: excludes is %t and implies %t", name, excludes, implies)
		}
	}
}

func TestMarksOfABranchCoverAllInsideIt(t *testing.T) {
	for _, outer := range []Branch{{}, {Dead: true}, {Superseded: true}} {
		path := &Guard{Branch: &Branch{}, Parent: &Guard{Branch: &outer}}
		if path.IsDead() != outer.Dead || path.IsSuperseded() != outer.Superseded {
			t.Errorf("inside %+v: dead is %t and superseded %t", outer, path.IsDead(), path.IsSuperseded())
		}
	}
}

func TestOtherIsTheArmNotTaken(t *testing.T) {
	branch := &Branch{Arms: [2]Arm{{Fails: true}, {Works: true}}}
	then, otherwise := &Guard{Branch: branch, Holds: true}, &Guard{Branch: branch}
	if !then.Other().Works || !otherwise.Other().Fails {
		t.Errorf("got %+v and %+v", then.Other(), otherwise.Other())
	}
}
