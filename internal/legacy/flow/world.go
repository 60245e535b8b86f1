package flow

import (
	"slices"
	"strconv"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

// Bounds on Explore.
const (
	maxWorlds      = 512
	maxEvaluations = 200_000
)

// Inputs say how a program is started. The zero Inputs know nothing of that.
type Inputs struct {
	// Started is set if each flag has its value in Args or else its default.
	Started bool
	// AnySwitches leaves the bool flags open all the same.
	AnySwitches bool
	Args        map[string]string
	// Env has the variables whose value is known, and Hidden those that are set to something else.
	Env    map[string]string
	Hidden map[string]bool
	// EnvComplete is set if no other variable is set.
	EnvComplete bool
}

// A World is one way for all the open conditions to fall.
type World struct {
	m         *Machine
	inputs    Inputs
	facts     map[Value]bool
	script    []bool // the decisions to take, in the order in which they come up
	decisions int
	consulted []Value
	budget    *int
}

// Explore calls visit for each world that the inputs allow on path, as far
// as visit can tell them apart. It reports false if there were too many.
func (m *Machine) Explore(path *Guard, inputs Inputs, visit func(*World)) bool {
	budget := maxEvaluations
	var script []bool
	for range maxWorlds {
		w := &World{m: m, inputs: inputs, facts: map[Value]bool{}, script: script, budget: &budget}
		for g := path; g != nil; g = g.Parent {
			consequences(g.Cond, g.Holds, func(fact Value, holds bool) { w.facts[fact] = holds })
		}
		visit(w)
		script = w.script[:w.decisions]
		for len(script) > 0 && !script[len(script)-1] {
			script = script[:len(script)-1]
		}
		if len(script) == 0 || budget < 0 {
			return budget >= 0
		}
		script[len(script)-1] = false
	}
	return false
}

// Text returns v if it is one string, taking package variables at face value.
func (m *Machine) Text(v Value) (string, bool) {
	switch v := v.(type) {
	case *Const:
		return v.Text(), true
	case *Zero:
		return "", true
	case *provisional:
		return m.Text(v.value)
	case *Op:
		if v.Name == "+" || computes(v.Name) {
			args := make([]Scalar, len(v.Args))
			for i, arg := range v.Args {
				for g, ok := arg.(*provisional); ok; g, ok = arg.(*provisional) {
					arg = g.value
				}
				var known bool
				if args[i], known = constantOf(arg); !known {
					s, ok := m.Text(arg)
					if args[i] = text(s); !ok {
						return "", false
					}
				}
			}
			s, ok := apply(v.Name, args)
			return s.Text(), ok
		}
	}
	return "", false
}

// Trace runs evaluate and returns the open conditions that it depended on.
func (w *World) Trace(evaluate func()) []Value {
	start := len(w.consulted)
	evaluate()
	return slices.Clone(w.consulted[start:])
}

// Holds returns the truth of a condition, deciding it if it is open.
func (w *World) Holds(cond Value) bool {
	holds, isFact := w.facts[cond]
	if isFact && !slices.Contains(w.consulted, cond) && !w.inputs.Started {
		return holds
	}
	if op, ok := cond.(*Op); ok {
		switch op.Name {
		case opNot:
			return !w.Holds(op.Args[0])
		case opAnd:
			return w.Holds(op.Args[0]) && w.Holds(op.Args[1])
		case opOr:
			return w.Holds(op.Args[0]) || w.Holds(op.Args[1])
		}
	}
	if picked := w.pick(cond); picked != cond {
		return w.Holds(picked)
	}
	if s, known := w.Eval(cond); known {
		return s.True()
	}
	if isFact && !slices.Contains(w.consulted, cond) {
		return holds
	}
	w.consulted = append(w.consulted, cond)
	if !isFact {
		if w.decisions == len(w.script) {
			w.script = append(w.script, true)
		}
		holds = w.script[w.decisions]
		w.facts[cond] = holds
		w.decisions++
	}
	return holds
}

// pick resolves the choices at the top of v.
func (w *World) pick(v Value) Value {
	if *w.budget--; *w.budget < 0 {
		return w.m.tooMany
	}
	switch v := v.(type) {
	case *Choice:
		if w.Holds(v.Cond) {
			return w.pick(v.Then)
		}
		return w.pick(v.Else)
	case *provisional:
		return w.pick(w.m.settled(v))
	case *early:
		if v.flag.parsedBy > 0 {
			return w.pick(v.flag.Default)
		}
		return v.flag
	case *Op:
		if v.Name == opOrElse {
			picked := w.pick(v.Args[0])
			if _, unset := picked.(*Zero); unset {
				return w.pick(v.Args[1])
			}
			return picked
		}
	}
	return v
}

// Eval returns the value of v, if this world settles it.
func (w *World) Eval(v Value) (Scalar, bool) {
	switch v := w.pick(v).(type) {
	case *Const:
		return v.Scalar, true
	case *Zero:
		return Scalar{}, true
	case *Flag:
		return w.flag(v)
	case *Env:
		if value, set := w.inputs.Env[v.Name]; set {
			return text(value), true
		}
		if w.unset(v) {
			return w.Eval(v.unset)
		}
	case *Op:
		return w.op(v)
	}
	return Scalar{}, false
}

func (w *World) unset(env *Env) bool {
	_, set := w.inputs.Env[env.Name]
	return w.inputs.EnvComplete && env.Name != "" && !set && !w.inputs.Hidden[env.Name] && !knowledge.IsSetInEveryPod(env.Name)
}

// given returns the argument for a flag or for one that shares its variable.
func (w *World) given(flag *Flag) (string, bool) {
	for ; flag != nil; flag = flag.Shares {
		for _, name := range flag.Names() {
			if value, ok := w.inputs.Args[name]; ok {
				return value, true
			}
		}
		if _, ok := w.inputs.Args["no-"+flag.Name]; ok && flag.Negatable {
			return "false", true
		}
	}
	return "", false
}

func (w *World) flag(flag *Flag) (Scalar, bool) {
	if !w.inputs.Started || w.inputs.AnySwitches && flag.Type == knowledge.BoolFlag {
		return Scalar{}, false
	}
	if value, ok := w.given(flag); ok {
		if value == HiddenArg {
			return Scalar{}, false
		}
		return flag.Parse(value)
	}
	s, known := w.Eval(flag.Default)
	if known && s.Text() != "" {
		return flag.Parse(s.Text())
	}
	return s, known && !flag.Required
}

// HiddenArg stands in Inputs.Args for a value that is not known.
const HiddenArg = "\x00"

// Parse returns what the flag holds when given value, and false if it cannot be told or is refused.
func (f *Flag) Parse(value string) (Scalar, bool) {
	switch f.Type {
	case knowledge.BoolFlag:
		b, err := strconv.ParseBool(value)
		return Bool(b).Scalar, err == nil
	case knowledge.DurationFlag:
		d, err := time.ParseDuration(value)
		return duration(d), err == nil
	case knowledge.IntFlag:
		n, err := strconv.ParseInt(value, 0, 64)
		return integer(n, f.Pos).Scalar, err == nil
	}
	return text(value), f.Type == knowledge.StringFlag
}

func (w *World) op(op *Op) (Scalar, bool) {
	switch op.Name {
	case opNot, opAnd, opOr:
		return w.logical(op)
	case opNil:
		picked := w.pick(op.Args[0])
		_, unset := picked.(*Zero)
		return Bool(unset).Scalar, unset || isReference(picked)
	case opGiven:
		switch input := op.Args[0].(type) {
		case *Flag:
			_, given := w.given(input)
			return Bool(given).Scalar, w.inputs.Started && !w.inputs.AnySwitches
		case *Env:
			_, set := w.inputs.Env[input.Name]
			set = set || w.inputs.Hidden[input.Name]
			return Bool(set).Scalar, set || w.unset(input)
		}
		return Scalar{}, false
	}
	args := make([]Scalar, len(op.Args))
	for i, arg := range op.Args {
		var known bool
		if args[i], known = w.Eval(arg); !known {
			return Scalar{}, false
		}
	}
	return apply(op.Name, args)
}

func (w *World) logical(op *Op) (Scalar, bool) {
	x, xKnown := w.Eval(op.Args[0])
	if op.Name == opNot {
		return Bool(!x.True()).Scalar, xKnown
	}
	decisive := op.Name == opOr
	if xKnown && x.True() == decisive {
		return x, true
	}
	y, yKnown := w.Eval(op.Args[1])
	return y, yKnown && (xKnown || y.True() == decisive)
}

// HasEmptyPart reports whether v is put together from strings of which one is empty.
func (w *World) HasEmptyPart(v Value) bool {
	op, computed := w.pick(v).(*Op)
	return computed && slices.ContainsFunc(op.Args, func(arg Value) bool {
		part, known := w.Eval(arg)
		return known && part.IsZero() && !part.IsNumber() || w.HasEmptyPart(arg)
	})
}
