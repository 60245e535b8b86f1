package engine

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// replicaBranches returns the tests of a replica count that have election settings on one side only.
func (r *run) replicaBranches() []election.ReplicaBranch {
	if r.m.Exhausted {
		return nil
	}
	settings := slices.DeleteFunc(slices.Clone(r.assignments), func(a assignment) bool { return !r.setsElection(a) })
	// An element comes first, since it is the thing to move, and not the store that an option makes later.
	slices.SortStableFunc(settings, func(a, b assignment) int {
		if a.isElement == b.isElement {
			return 0
		} else if a.isElement {
			return -1
		}
		return 1
	})
	tests := map[interp.Value]*ast.BinaryExpr{}
	testIn := func(cond interp.Value) *ast.BinaryExpr {
		if _, known := tests[cond]; !known {
			tests[cond] = r.replicaTest(cond)
		}
		return tests[cond]
	}
	var found []election.ReplicaBranch
	add := func(a assignment, test *ast.BinaryExpr) {
		at, testPos := r.placeBeside(a, test), r.position(test.Pos())
		i := slices.IndexFunc(found, func(b election.ReplicaBranch) bool { return b.TestPos == testPos })
		if i < 0 {
			i, found = len(found), append(found, election.ReplicaBranch{Place: at, Test: types.ExprString(test), TestPos: testPos})
		}
		if !slices.Contains(found[i].Fields, a.Name) {
			found[i].Fields = append(found[i].Fields, a.Name)
		}
	}
	for _, a := range settings {
		if test := r.oneSidedTest(a, settings, testIn); test != nil {
			add(a, test)
		}
	}
	return found
}

// placeBeside returns where a setting is set. For an element of a helper's list,
// that is the call in the function with the test, since the helper is not at fault:
//
//	if replicas > 1 { args = append(args, timings()...) }
func (r *run) placeBeside(a assignment, test *ast.BinaryExpr) place.Place {
	for pos, stack := a.Pos, a.stack; a.isElement && stack != nil; pos, stack = stack.Call, stack.Parent {
		if stack.Func <= test.Pos() && test.Pos() < stack.End {
			return r.place(pos, stack)
		}
	}
	return r.place(a.Pos, a.stack)
}

// oneSidedTest returns the replica test on whose one side alone the setting is set, or nil.
func (r *run) oneSidedTest(a assignment, all []assignment, testIn func(interp.Value) *ast.BinaryExpr) *ast.BinaryExpr {
	for g := a.path; g != nil; g = g.Parent {
		if g.Branch.Incidental {
			continue
		}
		test := testIn(r.m.Cond(g))
		if test != nil && !g.Other().Fails && !r.switchesOn(g) && !isGuardClause(a, g) && !r.isSetElsewhere(a, g, all) {
			return test
		}
	}
	// The test may have decided a variable that is assigned later.
	for _, v := range []interp.Value{a.Value, r.m.Content(a.Value)} {
		if choice, ok := v.(*interp.Choice); ok && interp.NeverSet(choice.Then) != interp.NeverSet(choice.Else) {
			return testIn(choice.Cond)
		}
	}
	return nil
}

// switchesOn reports whether election itself is only on g's side: the test is then the on/off switch.
func (r *run) switchesOn(g *trace.Guard) bool {
	for _, s := range r.sites {
		if r.takes(s.draft.Path, g) {
			return true
		}
	}
	other := &trace.Guard{ID: g.ID, Holds: !g.Holds}
	onHere, onElsewhere := false, false
	for _, a := range r.assignments {
		switch {
		case !a.isElement || a.key != election.Enabled:
		case r.followsReplicas(a.Value):
			return true
		case r.turnsOff(a):
			if r.takes(a.path, other) {
				return true
			}
		case r.takes(a.path, g):
			onHere = true
		default:
			onElsewhere = true
		}
	}
	return onHere && !onElsewhere
}

// followsReplicas reports whether a value is computed from a replica test, as "--leader-elect="+strconv.FormatBool(replicas > 1) is.
func (r *run) followsReplicas(v interp.Value) (follows bool) {
	interp.Walk(func(v interp.Value) bool {
		if op, ok := v.(*interp.Op); ok && op.Expr != nil && r.replicaTest(op) != nil {
			follows = true
		}
		return !follows
	}, v)
	return follows
}

// isGuardClause reports whether the other side has left before anything was built, so that no struct or list lacks the setting:
//
//	if replicas > 5 { return }
//	apply(&LeaderElectionConfig{LeaseDuration: time.Minute})
func isGuardClause(a assignment, g *trace.Guard) bool {
	if !g.Residual || a.Owner != nil {
		return false
	}
	if a.isElement {
		return !a.extends
	}
	for result := range a.Results.Variables() {
		if interp.TypeSymbol(result.Type()) == interp.TypeSymbol(a.Type) {
			return false // the other side returns one without the setting
		}
	}
	return true
}

// takes reports whether a path takes the same side of the same test as g.
func (r *run) takes(path, g *trace.Guard) bool {
	for ; path != nil; path = path.Parent {
		if r.m.Cond(path) == r.m.Cond(g) && path.Holds == g.Holds {
			return true
		}
	}
	return false
}

// isSetElsewhere reports whether the setting of a is also set off g's side.
func (r *run) isSetElsewhere(a assignment, g *trace.Guard, all []assignment) bool {
	if u, ok := a.Previous.(*interp.Unknown); !interp.NeverSet(a.Previous) && (!ok || u.Kind != symbolic.FromCaller) {
		return true
	}
	otherSide := &trace.Guard{ID: g.ID, Holds: !g.Holds}
	for _, skip := range r.skips {
		if r.takes(skip, otherSide) {
			return true // the function that was not read may set it
		}
	}
	for _, other := range all {
		if !r.takes(other.path, g) && !r.runsOption(other, a) && setsSame(a, other) {
			return true
		}
	}
	return false
}

// runsOption reports whether a store is that which an option in a list makes when it is applied.
func (r *run) runsOption(store, option assignment) bool {
	fn, ok := r.m.Unbox(option.Value).(*interp.Func)
	return ok && option.isElement && store.stack != nil && store.stack.Func == fn.Syntax().Pos()
}

func setsSame(a, other assignment) bool {
	if a.isElement || other.isElement {
		key, _ := election.FlagSetting(other.Name)
		return a.isElement && (other.isElement && other.key == a.key || !other.isElement && key == a.key) || !a.isElement && other.Name == a.Name
	}
	sameType := other.typeName() == a.typeName() || other.typeName() == "" || a.typeName() == ""
	_, opaque := other.Value.(*interp.Unknown)
	replacesStruct := opaque && holdsElection(other.Name)
	fillsStruct := holdsElection(a.Name) && other.Owner != nil && lastName(other.Owner) == a.Name
	return other.Name == a.Name && sameType || replacesStruct || fillsStruct
}

// replicaTest returns the comparison in cond that tells one replica from several, or nil.
func (r *run) replicaTest(cond interp.Value) (test *ast.BinaryExpr) {
	interp.Walk(func(v interp.Value) bool {
		switch v := v.(type) {
		case *interp.Op:
			if v.Expr != nil && test == nil && (r.countsReplicas(v, 0, v.Expr.X) || r.countsReplicas(v, 1, v.Expr.Y)) {
				test = v.Expr
			}
			return true
		case *interp.Choice:
			return true
		}
		return false
	}, cond)
	return test
}

// countsReplicas reports whether one operand of a comparison is a replica count, and the other a bound above zero.
func (r *run) countsReplicas(comparison *interp.Op, side int, expr ast.Expr) bool {
	bound, ok := comparison.Args[1-side].(*interp.Const)
	if !ok || !containsAnyFold(types.ExprString(expr), "replica") && !r.isNamedForReplicas(comparison.Args[side]) {
		return false
	}
	if n, err := strconv.Atoi(bound.Text()); err == nil {
		return n > 0
	}
	// With a bound of 1, "at least" and "below" only tell no replicas from some.
	countSide, ordered := map[string]int{">=": 0, "<": 0, "<=": 1, ">": 1}[comparison.Name]
	return bound.Int > 1 || bound.Form == symbolic.IntForm && bound.Int == 1 && (!ordered || countSide != side)
}

func (r *run) isNamedForReplicas(count interp.Value) (named bool) {
	interp.Walk(func(v interp.Value) bool {
		name := ""
		switch v := v.(type) {
		case *interp.Unknown:
			named = named || containsAnyFold(v.Name, "replica") || containsAnyFold(v.From.Short(), "replica")
			return false
		case *interp.Input:
			if name = v.Name; v.Kind == symbolic.FromFlag {
				name = r.line.Flags[v.Flag-1].Name
			}
		}
		named = named || containsAnyFold(name, "replica")
		return true
	}, count)
	return named
}
