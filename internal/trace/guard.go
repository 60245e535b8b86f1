package trace

import "go/token"

// A Branch is one execution of a two-way decision.
type Branch struct {
	Pos token.Pos
	// Incidental is set if it decides nothing about what the program should do:
	// a test of an error, the body of a loop, or a case of a select.
	Incidental bool
	// Dead is set on a branch that a constant condition shuts out, and that is run only to list what is in it.
	Dead bool
	// Superseded is set on a trial run of a loop's body or of a callback, once a more general run has replaced it.
	Superseded bool
	// Arms describes the side on which the condition holds, and then the other.
	Arms [2]Arm
	// OnError says, in the same order, which side is taken when a call has failed.
	OnError [2]bool
}

// An Arm says how one side of a branch went.
type Arm struct {
	// Fails is set if it only exits, blocks for ever or returns an error.
	Fails bool
	// Works is set if it does more than log.
	Works bool
}

// A Guard is one conjunct of a path condition, linked to those before it. The nil Guard is the empty path.
type Guard struct {
	// ID identifies the condition to the interpreter.
	ID     int
	Branch *Branch
	Holds  bool
	// Residual is set past the end of a branch whose other arm did not get there:
	//
	//	if !ready { return }
	//	work() // under the residual guard "ready"
	Residual bool
	Parent   *Guard
}

// Other describes the arm that was not taken. It is complete once the run is.
func (g *Guard) Other() Arm {
	if g.Holds {
		return g.Branch.Arms[1]
	}
	return g.Branch.Arms[0]
}

// Arm describes the arm that was taken. It is complete once the run is.
func (g *Guard) Arm() Arm {
	if g.Holds {
		return g.Branch.Arms[0]
	}
	return g.Branch.Arms[1]
}

// IsOnError reports whether the guard says that a call has failed.
func (g *Guard) IsOnError() bool {
	return g != nil && (g.Holds && g.Branch.OnError[0] || !g.Holds && g.Branch.OnError[1])
}

// IsDead reports whether a constant condition keeps the program off the path.
func (g *Guard) IsDead() bool {
	for ; g != nil; g = g.Parent {
		if g.Branch.Dead {
			return true
		}
	}
	return false
}

// IsSuperseded reports whether the path belongs to a trial run, whose records must be ignored.
func (g *Guard) IsSuperseded() bool {
	for ; g != nil; g = g.Parent {
		if g.Branch.Superseded {
			return true
		}
	}
	return false
}

// Turns is a path as a set: the side that it takes at each branch.
type Turns map[*Branch]bool

// Turns returns the path as a set.
func (g *Guard) Turns() Turns {
	turns := Turns{}
	for ; g != nil; g = g.Parent {
		turns[g.Branch] = g.Holds
	}
	return turns
}

// Excludes reports whether the other path takes the opposite side of some branch.
func (t Turns) Excludes(other *Guard) bool {
	for ; other != nil; other = other.Parent {
		if holds, shared := t[other.Branch]; shared && holds != other.Holds {
			return true
		}
	}
	return false
}

// Implies reports whether a program that is on path g and goes on must also
// come to other: other is inside no arm that g is not.
func (g *Guard) Implies(other *Guard) bool {
	turns := g.Turns()
	for ; other != nil; other = other.Parent {
		if holds, shared := turns[other.Branch]; !other.Residual && (!shared || holds != other.Holds) {
			return false
		}
	}
	return true
}
