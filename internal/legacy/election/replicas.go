package election

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/lelint/lelint/internal/legacy/flow"
)

// A ReplicaBranch is a test of a replica count with election settings on one side only.
type ReplicaBranch struct {
	Place
	// Test is the condition, as written.
	Test    string
	TestPos token.Pos
	Fields  []string
}

func (r *Run) replicaBranches() []ReplicaBranch {
	if r.machine.Exhausted {
		return nil
	}
	var found []ReplicaBranch
	add := func(a assignment, test string, pos token.Pos) {
		i := slices.IndexFunc(found, func(b ReplicaBranch) bool { return b.TestPos == pos })
		if i < 0 {
			i, found = len(found), append(found, ReplicaBranch{Place: a.place, Test: test, TestPos: pos})
		}
		if a.place.Pos < found[i].Pos {
			found[i].Place = a.place
		}
		if !slices.Contains(found[i].Fields, a.Name) {
			found[i].Fields = append(found[i].Fields, a.Name)
		}
	}
	settings := slices.DeleteFunc(slices.Clone(r.assignments), func(a assignment) bool { return !r.setsElection(a) })
	for _, a := range settings {
		for g := a.path; g != nil; g = g.Parent {
			if test := replicaTest(g.Cond); test != "" && !g.Other().Fails && !r.electsUnder(g) && !covered(a, g, settings) {
				add(a, test, g.Pos())
				break
			}
		}
		// The test may have decided a variable that is assigned later.
		if choice, ok := r.machine.Load(a.Value).(*flow.Choice); ok && flow.NeverSet(choice.Then) != flow.NeverSet(choice.Else) {
			a.Value = choice
		}
		if choice, ok := a.Value.(*flow.Choice); ok && flow.NeverSet(choice.Then) != flow.NeverSet(choice.Else) {
			test := replicaTest(choice.Cond)
			if test != "" && !slices.ContainsFunc(found, func(b ReplicaBranch) bool { return b.Test == test }) {
				add(a, test, a.place.Pos)
			}
		}
	}
	return found
}

// electsUnder reports whether a site is on g's side: the test is then the on/off switch.
func (r *Run) electsUnder(g *flow.Guard) bool {
	return slices.ContainsFunc(r.Sites, func(site *Site) bool { return passes(site.path, g) })
}

// passes reports whether a path takes the same side of the same test as g.
func passes(path, g *flow.Guard) bool {
	for ; path != nil; path = path.Parent {
		if path.Cond == g.Cond && path.Holds == g.Holds {
			return true
		}
	}
	return false
}

// covered reports whether the field of a is also set off g's side.
func covered(a assignment, g *flow.Guard, all []assignment) bool {
	if u, ok := a.Previous.(*flow.Unknown); !flow.NeverSet(a.Previous) && (!ok || u.Kind != flow.FromCaller) {
		return true
	}
	return slices.ContainsFunc(all, func(other assignment) bool {
		sameType := other.TypeName() == a.TypeName() || other.TypeName() == "" || a.TypeName() == ""
		_, opaque := other.Value.(*flow.Unknown)
		return !passes(other.path, g) && (other.Name == a.Name && sameType || opaque && holdsElection(other.Name) || holdsElection(a.Name) && other.Owner != nil && flow.LastName(other.Owner) == a.Name)
	})
}

// replicaTest returns the comparison in cond that tells one replica from several, or "".
func replicaTest(cond flow.Value) (test string) {
	if u, ok := cond.(*flow.Unknown); ok && containsAnyFold(u.Name(), "multiplereplica", "multireplica", "singlereplica") {
		return u.Name()
	}
	flow.Walk(cond, func(v flow.Value) bool {
		switch v := v.(type) {
		case *flow.Op:
			if v.Expr != nil && test == "" && (countsReplicas(v, 0, v.Expr.X) || countsReplicas(v, 1, v.Expr.Y)) {
				test = types.ExprString(v.Expr)
			}
			return true
		case *flow.Choice:
			return true
		}
		return false
	})
	return test
}

// countsReplicas reports whether one operand of a comparison is a replica count, and the other a bound above zero.
func countsReplicas(comparison *flow.Op, side int, expr ast.Expr) bool {
	named := containsAnyFold(types.ExprString(expr), "replica")
	flow.Walk(comparison.Args[side], func(v flow.Value) bool {
		switch v := v.(type) {
		case *flow.Unknown:
			named = named || containsAnyFold(v.Name(), "replica")
			return false
		case *flow.Flag:
			named = named || containsAnyFold(v.Name, "replica")
		case *flow.Env:
			named = named || containsAnyFold(v.Name, "replica")
		}
		return true
	})
	bound, ok := flow.Alternatives(comparison.Args[1-side])[0].(*flow.Const)
	if !named || !ok {
		return false
	}
	limit, _ := bound.Duration()
	if n, err := strconv.Atoi(bound.Text()); err == nil {
		return n > 0
	}
	// With a bound of 1, "at least" and "below" only tell no replicas from some.
	atLeast := map[string]int{">=": 0, "<": 0, "<=": 1, ">": 1}
	operand, ordered := atLeast[comparison.Name]
	return bound.IsNumber() && (limit > 1 || limit == 1 && (!ordered || operand != side))
}
