package symbolic

import (
	"maps"
	"slices"
)

// Bounds on Explore.
const (
	maxWorlds      = 512
	maxEvaluations = 200_000
)

// A World is one way for all the open conditions to fall.
type World struct {
	graph  *Graph
	inputs Inputs
	// assumed holds what the path implies, and decided what this world has chosen.
	assumed, decided map[Ref]bool
	// failures holds what is known of the argument of each Fails so far. All worlds share it.
	failures map[Ref]Scalar
	// script holds the decisions to take, in the order in which they come up.
	script []bool
	// consulted lists each decided condition every time that it is asked for.
	consulted []Ref
	// hesitant is set in a copy that must decide nothing; hesitated, once it would have had to.
	hesitant, hesitated bool
	budget              *int
}

// Explore returns the result of visit in each world that the inputs and the
// path allow, as far as visit tells worlds apart. It reports false if there
// were too many, or none.
func Explore[T any](g *Graph, path []Fact, inputs Inputs, visit func(*World) T) ([]T, bool) {
	assumed := map[Ref]bool{}
	for _, fact := range path {
		g.assume(assumed, fact)
	}
	budget, failures := maxEvaluations, map[Ref]Scalar{}
	var results []T
	var script []bool
	for range maxWorlds {
		w := &World{graph: g, inputs: inputs, assumed: assumed, decided: map[Ref]bool{}, failures: failures, script: script, budget: &budget}
		if result := visit(w); w.allows(path) {
			results = append(results, result)
		}
		// The next world takes the same decisions, up to the last one that can still go the other way.
		script = w.script[:len(w.decided)]
		for len(script) > 0 && !script[len(script)-1] {
			script = script[:len(script)-1]
		}
		if len(script) == 0 || budget < 0 {
			return results, budget >= 0 && len(results) > 0
		}
		script[len(script)-1] = false
	}
	return nil, false
}

// assume notes a fact and all that plainly follows from it.
func (g *Graph) assume(assumed map[Ref]bool, fact Fact) {
	if _, known := assumed[fact.Cond]; known {
		return
	}
	assumed[fact.Cond] = fact.Holds
	term := &g.Terms[fact.Cond]
	switch name := term.Operator.Name; {
	case name == Not:
		g.assume(assumed, Fact{term.Args[0], !fact.Holds})
	case name == And && fact.Holds, name == Or && !fact.Holds:
		for _, arg := range term.Args {
			g.assume(assumed, Fact{arg, fact.Holds})
		}
	}
}

// allows reports whether the decisions of the world agree with the path. The
// inputs are left out: a deployment that cannot get there is another matter.
func (w *World) allows(path []Fact) bool {
	if len(w.decided) == 0 {
		return true
	}
	budget := maxEvaluations / maxWorlds * 4
	for _, fact := range path {
		bare := &World{graph: w.graph, decided: maps.Clone(w.decided), hesitant: true, budget: &budget}
		if holds := bare.Holds(fact.Cond); holds != fact.Holds && !bare.hesitated && budget >= 0 {
			return false
		}
	}
	return true
}

// Trace runs evaluate and returns the open conditions that it depended on.
func (w *World) Trace(evaluate func()) []Ref {
	start := len(w.consulted)
	evaluate()
	return slices.Clone(w.consulted[start:])
}

// Holds returns the truth of a condition, and decides it if it is open.
func (w *World) Holds(cond Ref) bool {
	if holds, ok := w.decided[cond]; ok {
		w.consulted = append(w.consulted, cond)
		return holds
	}
	assumed, isAssumed := w.assumed[cond]
	if isAssumed && !w.inputs.Started {
		return assumed
	}
	if !w.spend() {
		return false
	}
	switch term := &w.graph.Terms[cond]; term.Operator.Name {
	case Not:
		return !w.Holds(term.Args[0])
	case And:
		return w.Holds(term.Args[0]) && w.Holds(term.Args[1])
	case Or:
		return w.Holds(term.Args[0]) || w.Holds(term.Args[1])
	}
	if picked := w.pick(cond); picked != cond {
		return w.Holds(picked)
	}
	if value, known := w.Eval(cond); known {
		return value.True()
	}
	if isAssumed {
		return assumed
	}
	return w.decide(cond)
}

func (w *World) decide(cond Ref) bool {
	if w.hesitant {
		w.hesitated = true
		return false
	}
	if len(w.decided) == len(w.script) {
		w.script = append(w.script, true)
	}
	holds := w.script[len(w.decided)]
	w.decided[cond] = holds
	w.consulted = append(w.consulted, cond)
	return holds
}

// spend reports whether the budget allows one more step.
func (w *World) spend() bool {
	*w.budget--
	return *w.budget >= 0
}

// pick resolves the choices at the top of a term.
func (w *World) pick(ref Ref) Ref {
	for w.spend() {
		switch term := &w.graph.Terms[ref]; {
		case term.Kind == Chosen && w.Holds(term.Args[0]):
			ref = term.Args[1]
		case term.Kind == Chosen:
			ref = term.Args[2]
		case term.Operator.Name == OrElse:
			if ref = w.pick(term.Args[0]); !w.graph.neverSet(ref) {
				return ref
			}
			ref = term.Args[1]
		case term.Operator.Name == Unless:
			if holds, known := w.Eval(term.Args[1]); known && holds.True() {
				return ref
			}
			ref = term.Args[0]
		case term.Operator.Name == NonEmpty:
			ref = term.Args[0]
			if value, known := w.Eval(ref); known && value == Text("") {
				ref = term.Args[1]
			}
		default:
			return ref
		}
	}
	return ref
}

func (g *Graph) neverSet(ref Ref) bool {
	term := &g.Terms[ref]
	return term.Kind == Unset && !term.Library || term.Operator.Name == Linked && g.neverSet(term.Args[0])
}
