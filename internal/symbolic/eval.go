package symbolic

import (
	"path"

	"github.com/lelint/lelint/internal/knowledge"
)

// Eval returns the value of a term, if this world settles it.
func (w *World) Eval(ref Ref) (Scalar, bool) {
	term := &w.graph.Terms[w.pick(ref)]
	if !w.spend() {
		return Scalar{}, false
	}
	switch term.Kind {
	case FromConst, Unset:
		return term.Value, true
	case FromFlag:
		return w.flag(term)
	case FromConfig:
		value := w.inputs.Config[term.Fields]
		return value, value.Form != NoForm
	case FromEnv:
		if value, set := w.inputs.Env[term.Name]; set {
			return Text(value), true
		}
		if w.inputs.lacks(term) {
			return w.Eval(term.Args[0])
		}
	case Computed:
		return w.computed(term)
	}
	return Scalar{}, false
}

func (w *World) flag(term *Term) (Scalar, bool) {
	flag := w.graph.Flag(term.Flag)
	if !w.inputs.Started || w.inputs.AnySwitches && flag.Type == knowledge.BoolFlag {
		return Scalar{}, false
	}
	if value, given := w.inputs.Args[flag.ID]; given {
		parsed, ok := flag.Parse(value)
		return parsed, ok && value != HiddenArg
	}
	// Tags, kingpin and the environment give defaults as text.
	fallback, known := w.Eval(term.Args[0])
	if known && fallback.Text() != "" {
		return flag.Parse(fallback.Text())
	}
	return fallback, known && !flag.Required
}

func (w *World) computed(term *Term) (Scalar, bool) {
	switch term.Operator.Name {
	case Not, And, Or:
		return w.logical(term)
	case Given:
		return w.given(&w.graph.Terms[term.Args[0]])
	case Unless: // pick has found its condition to hold
		return Scalar{}, false
	case Fails:
		return w.fails(term.Args[0])
	case Opens:
		name, known := w.Eval(term.Args[0])
		return Bool(true), known && w.inputs.ConfigFile != "" && path.Join("/", name.Text()) == w.inputs.ConfigFile
	case IsNil:
		operand := w.pick(term.Args[0])
		if _, isGiven := w.inputs.Config[w.graph.Terms[operand].Fields]; isGiven {
			return Bool(false), true
		}
		return Bool(true), w.graph.neverSet(operand)
	}
	args := make([]Scalar, len(term.Args))
	for i, arg := range term.Args {
		var known bool
		if args[i], known = w.Eval(arg); !known {
			return Scalar{}, false
		}
	}
	if term.Operator.Name == Len && args[0].Form == NoForm {
		return Int(0), true
	}
	return term.Operator.Apply(args)
}

// fails evaluates a condition that has a part for each field of a struct, once for all worlds.
func (w *World) fails(cond Ref) (Scalar, bool) {
	if !w.inputs.Started || w.inputs.AnySwitches {
		return Scalar{}, false
	}
	result, done := w.failures[cond]
	if !done {
		budget := maxEvaluations
		every := &World{graph: w.graph, inputs: w.inputs, failures: w.failures, hesitant: true, budget: &budget}
		if value, known := every.Eval(cond); known && !every.hesitated {
			result = Bool(value.True())
		}
		w.failures[cond] = result
	}
	return result, result.Form == BoolForm
}

func (w *World) given(input *Term) (Scalar, bool) {
	switch input.Kind {
	case FromFlag:
		// A hidden argument may be one that the parser never gets to.
		value, given := w.inputs.Args[input.Flag]
		return Bool(given), w.inputs.Started && !w.inputs.AnySwitches && value != HiddenArg
	case FromEnv:
		_, set := w.inputs.Env[input.Name]
		set = set || w.inputs.Hidden[input.Name]
		return Bool(set), set || w.inputs.lacks(input)
	}
	return Scalar{}, false
}

func (w *World) logical(term *Term) (Scalar, bool) {
	x, xKnown := w.Eval(term.Args[0])
	if term.Operator.Name == Not {
		return Bool(!x.True()), xKnown
	}
	decisive := term.Operator.Name == Or
	if xKnown && x.True() == decisive {
		return Bool(decisive), true
	}
	y, yKnown := w.Eval(term.Args[1])
	return Bool(y.True()), yKnown && (xKnown || y.True() == decisive)
}

// HasEmptyPart reports whether a value is put together from strings of which one is empty.
func (w *World) HasEmptyPart(ref Ref) bool {
	return w.anyPart(ref, func(part Ref) bool {
		value, known := w.Eval(part)
		return known && value.IsZero() && !value.IsNumber()
	})
}

// HasLinkedPart reports whether a value is put together from strings of which the linker can replace one.
func (w *World) HasLinkedPart(ref Ref) bool {
	return !w.IsLinked(ref) && w.anyPart(ref, w.IsLinked)
}

// IsLinked reports whether the linker can replace the whole value.
func (w *World) IsLinked(ref Ref) bool { return w.graph.Terms[w.pick(ref)].Operator.Name == Linked }

func (w *World) anyPart(ref Ref, test func(Ref) bool) bool {
	term := &w.graph.Terms[w.pick(ref)]
	if term.Kind != Computed || !w.spend() {
		return false
	}
	for _, arg := range term.Args {
		if test(arg) || w.anyPart(arg, test) {
			return true
		}
	}
	return false
}
