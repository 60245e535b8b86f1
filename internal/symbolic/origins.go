package symbolic

import (
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
)

// An Origin is one place that a value can come from.
type Origin struct {
	Kind Kind
	// Name is that of the flag or variable, or of the function that makes a PerProcess value.
	Name string
	// Value is the constant, or the default of the flag.
	Value    Scalar
	HasValue bool
	Pos      place.Position
	Flag     *Flag
	// Defaulted is set on a variable for which the program declares a default.
	Defaulted bool
	// Derived is set if the value is computed from the origin, and is not the origin's own.
	Derived bool
	// Compared is set if only the result of a comparison with it is used.
	Compared bool
}

// Fixed reports whether only a rebuild can change what the origin gives.
func (o Origin) Fixed() bool { return o.Kind == Unset || o.Kind == FromConst }

// Origins returns the origins that a term can have on a path.
func (g *Graph) Origins(ref Ref, path []Fact) []Origin {
	list := &originList{graph: g}
	byWorld, complete := Explore(g, path, Inputs{}, func(w *World) []Origin { return w.Origins(ref) })
	if !complete {
		list.addAll(ref, use{fixed: true})
		return list.origins
	}
	for _, origins := range byWorld {
		for _, origin := range origins {
			list.add(origin)
		}
	}
	return list.origins
}

// Inputs returns the origins of a term that are not fixed, those of its conditions included.
func (g *Graph) Inputs(ref Ref) []Origin {
	list := &originList{graph: g, conditions: true}
	list.addAll(ref, use{})
	return list.origins
}

// TextsComparedWith returns the strings, other than "", that a variable or something made from it is tested to equal.
func (g *Graph) TextsComparedWith(variable string) (texts []string) {
	isVariable := func(o Origin) bool { return o.Kind == FromEnv && o.Name == variable }
	for _, term := range g.Terms {
		if term.Operator.Name != Equal && term.Operator.Name != "strings.EqualFold" {
			continue
		}
		for i, arg := range term.Args {
			if text := g.Terms[arg].Value.Text(); text != "" && slices.ContainsFunc(g.Inputs(term.Args[1-i]), isVariable) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// Origins returns the origins of a term in this world.
func (w *World) Origins(ref Ref) []Origin {
	list := &originList{graph: w.graph}
	picked := w.pick(ref)
	if w.IsLinked(picked) {
		picked = w.graph.Terms[picked].Args[0]
	}
	if term := &w.graph.Terms[picked]; isDecoder(term.Operator.Name) {
		if text := w.pick(term.Args[0]); w.graph.Terms[text].Kind != FromConst {
			picked = text
		}
	}
	term := &w.graph.Terms[picked]
	if term.Kind != Computed {
		list.addAll(picked, use{fixed: true})
	} else if value, known := w.Eval(picked); known {
		list.add(Origin{Kind: FromConst, Value: value, HasValue: true, Pos: term.Pos})
	} else {
		for _, arg := range term.Args {
			list.addAll(w.pick(arg), use{derived: true})
		}
		if len(list.origins) == 0 {
			list.add(Origin{Pos: term.Pos})
		}
	}
	return list.origins
}

// A use says how a term bears on the value whose origins are listed.
type use struct {
	// fixed is set if a constant there is an origin, and not just an ingredient.
	fixed             bool
	derived, compared bool
}

type visit struct {
	Ref
	use
}

type originList struct {
	graph *Graph
	// conditions is set if the conditions of choices count too.
	conditions bool
	seen       map[visit]bool
	origins    []Origin
}

func (l *originList) add(o Origin) {
	for i, old := range l.origins {
		if old.Kind == o.Kind && old.Name == o.Name && old.Flag == o.Flag && old.Value.Equal(o.Value) && old.HasValue == o.HasValue {
			l.origins[i].Derived = old.Derived || o.Derived
			l.origins[i].Compared = old.Compared && o.Compared
			return
		}
	}
	l.origins = append(l.origins, o)
}

// addAll adds the origins of a term on any path.
func (l *originList) addAll(ref Ref, how use) {
	if l.seen == nil {
		l.seen = map[visit]bool{}
	}
	if l.seen[visit{ref, how}] {
		return
	}
	l.seen[visit{ref, how}] = true
	term := &l.graph.Terms[ref]
	origin := Origin{Kind: term.Kind, Name: term.Name, Pos: term.Pos, Derived: how.derived, Compared: how.compared}
	inner := use{derived: how.derived, compared: how.compared}
	switch term.Kind {
	case FromConst, Unset:
		if how.fixed {
			l.add(Origin{Kind: term.Kind, Value: term.Value, HasValue: true, Pos: term.Pos})
		}
	case Chosen:
		if l.conditions {
			l.addAll(term.Args[0], use{derived: true, compared: true})
		}
		l.addAll(term.Args[1], how)
		l.addAll(term.Args[2], how)
	case Computed:
		l.addOperands(term, how)
	case FromFlag:
		origin.Flag = l.graph.Flag(term.Flag)
		origin.Name, origin.Pos = origin.Flag.Name, origin.Flag.Pos
		origin.Value, origin.HasValue = l.graph.defaultOf(origin.Flag, term.Args[0])
		l.add(origin)
		l.addAll(term.Args[0], inner)
		if how.fixed {
			l.addOtherDefaults(origin, term.Args[0])
		}
	case FromEnv:
		origin.Defaulted = term.Declared == WithDefault
		l.add(origin)
		fallback := &l.graph.Terms[term.Args[0]]
		inner.fixed = how.fixed && (fallback.Kind != FromConst && fallback.Kind != Unset || !fallback.Value.IsZero())
		l.addAll(term.Args[0], inner)
	default:
		for _, prior := range term.Args {
			l.addAll(prior, inner)
		}
		l.add(origin)
	}
}

// addOtherDefaults adds the constants that a flag's default is on other paths than the usual one.
func (l *originList) addOtherDefaults(flag Origin, fallback Ref) {
	if kind := l.graph.Terms[fallback].Kind; kind != Chosen && kind != Computed {
		return
	}
	_, complete := Explore(l.graph, nil, Inputs{}, func(w *World) bool {
		value, known := w.Eval(fallback)
		if known && value.Text() != "" && flag.Flag.Type != knowledge.OtherFlag {
			value, known = flag.Flag.Parse(value.Text())
		}
		if known && (!flag.HasValue || !value.Equal(flag.Value)) {
			l.add(Origin{Kind: FromConst, Value: value, HasValue: true, Pos: l.graph.Terms[w.pick(fallback)].Pos})
		}
		return true
	})
	if !complete {
		l.add(Origin{Pos: flag.Pos})
	}
}

func (l *originList) addOperands(term *Term, how use) {
	name := term.Operator.Name
	if name == Fails || name == Opens {
		return
	}
	if name == NonEmpty || name == Unless || isDecoder(name) {
		l.addAll(term.Args[0], how)
		return
	}
	if name != OrElse && name != Linked {
		if how.fixed { // only after Explore has given up; the result may be any of many constants
			l.add(Origin{Pos: term.Pos})
		}
		how = use{derived: true, compared: how.compared || term.Operator.Compares() || name == Len}
	}
	for _, arg := range term.Args {
		l.addAll(arg, how)
	}
}

// defaultOf returns what a flag holds with no arguments, no environment and no configuration file.
func (g *Graph) defaultOf(flag *Flag, fallback Ref) (Scalar, bool) {
	for ref := fallback; ; {
		term := &g.Terms[ref]
		overrides := term.Kind == FromFlag || term.Kind == FromEnv && term.Name == "" || term.Kind.IsUnknown() && len(term.Args) > 0 || term.Operator.Name == Unless
		// A variable may lie between the flag and a file.
		passesOn := term.Kind == FromEnv || term.Operator.Name == NonEmpty || isDecoder(term.Operator.Name)
		if !overrides && !passesOn {
			break
		}
		if ref = term.Args[0]; overrides {
			fallback = ref
		}
	}
	return g.Value(fallback, nil, Inputs{Started: true, EnvComplete: true}, func(value Scalar) (Scalar, bool) {
		if value.Text() != "" && flag.Type != knowledge.OtherFlag {
			return flag.Parse(value.Text())
		}
		return value, true
	})
}

// Value returns the value of a term if it is the same in every world. read, if not nil, converts it.
func (g *Graph) Value(ref Ref, path []Fact, inputs Inputs, read func(Scalar) (Scalar, bool)) (Scalar, bool) {
	type outcome struct {
		value Scalar
		known bool
	}
	outcomes, complete := Explore(g, path, inputs, func(w *World) outcome {
		value, known := w.Eval(ref)
		if known && read != nil {
			value, known = read(value)
		}
		return outcome{value, known}
	})
	if !complete {
		return Scalar{}, false
	}
	for _, o := range outcomes {
		if !o.known || !o.value.Equal(outcomes[0].value) {
			return Scalar{}, false
		}
	}
	return outcomes[0].value, true
}
