package flow

import (
	"go/token"
	"path"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
)

// A Kind says where a value comes from.
type Kind int

// The kinds of origin. The first four are also those of an Unknown.
const (
	Opaque     Kind = iota // code that was not read
	FromConfig             // a decoder
	FromCaller             // a caller or importer that is not in view
	PerProcess             // different in each process
	Unset                  // never set; the value, if any, is a library's default
	FromConst
	FromFlag
	FromEnv
)

// An Origin is one place that a value can come from.
type Origin struct {
	Kind Kind
	Name string // of the flag or variable; or the function that makes a PerProcess value
	// Value is the constant, or the default of the flag.
	Value    Scalar
	HasValue bool
	Pos      token.Pos
	Flag     *Flag
	// Derived is set if the value is computed from the origin, and is not the origin's own.
	Derived bool
	// Compared is set if only the result of a comparison with it is used.
	Compared bool
	Cut      bool
}

// Fixed reports whether only a rebuild can change what the origin gives.
func (o Origin) Fixed() bool { return o.Kind == Unset || o.Kind == FromConst }

// Origins returns the origins that v can have on path.
func (m *Machine) Origins(v Value, path *Guard) []Origin {
	list := &originList{m: m}
	if !m.Explore(path, Inputs{}, func(w *World) { list.addPicked(w, v) }) {
		list.addAll(v, true, false)
	}
	return list.origins
}

// Inputs returns the origins of v that are not fixed, those of its conditions included.
func (m *Machine) Inputs(v Value) []Origin {
	list := &originList{m: m, conditions: true}
	list.addAll(v, false, false)
	return list.origins
}

type originList struct {
	m          *Machine
	conditions bool
	comparing  bool
	origins    []Origin
}

func (l *originList) add(o Origin) {
	o.Compared = o.Compared || l.comparing
	if !slices.ContainsFunc(l.origins, func(old Origin) bool {
		return old.Kind == o.Kind && old.Name == o.Name && old.Flag == o.Flag && old.Cut == o.Cut && old.Value.Equal(o.Value)
	}) {
		l.origins = append(l.origins, o)
	}
}

func (l *originList) addPicked(w *World, v Value) {
	picked := w.pick(v)
	op, computed := picked.(*Op)
	if !computed {
		l.addAll(picked, true, false)
		return
	}
	if s, known := w.Eval(op); known {
		l.add(Origin{Kind: FromConst, Value: s, HasValue: true, Pos: firstPos(op)})
		return
	}
	inputs := &originList{m: l.m}
	for _, arg := range op.Args {
		inputs.addAll(w.pick(arg), false, true)
	}
	if len(inputs.origins) == 0 {
		l.add(Origin{Pos: firstPos(op)})
	}
	for _, input := range inputs.origins {
		l.add(input)
	}
}

func firstPos(v Value) (pos token.Pos) {
	Walk(v, func(part Value) bool {
		if c, ok := part.(*Const); ok && !pos.IsValid() {
			pos = c.Pos
		}
		return !pos.IsValid()
	})
	return pos
}

// addAll adds the origins of v on any path; the fixed ones only if asked.
func (l *originList) addAll(v Value, fixed, derived bool) {
	type visit struct {
		v     Value
		fixed bool
	}
	seen := map[visit]bool{}
	var add func(v Value, fixed, derived bool)
	add = func(v Value, fixed, derived bool) {
		if v == nil || seen[visit{v, fixed}] {
			return
		}
		seen[visit{v, fixed}] = true
		switch v := v.(type) {
		case *Const, *Zero:
			if fixed {
				l.add(fixedOrigin(v))
			}
		case *Choice:
			if l.conditions {
				add(v.Cond, false, true)
			}
			add(v.Then, fixed, derived)
			add(v.Else, fixed, derived)
		case *provisional:
			add(l.m.settled(v), fixed, derived)
		case *early:
			if v.flag.parsedBy > 0 {
				add(v.flag.Default, fixed, derived)
			} else {
				add(v.flag, fixed, derived)
			}
		case *Op:
			defer func(outer bool) { l.comparing = outer }(l.comparing)
			l.comparing = l.comparing || v.Expr != nil || v.Name == "len"
			for _, arg := range v.Args {
				add(arg, fixed && v.Name == opOrElse, derived || v.Name != opOrElse)
			}
		case *Flag:
			value, known := l.m.defaultOf(v)
			for flag := v; flag != nil; flag = flag.Shares {
				l.add(Origin{Kind: FromFlag, Name: flag.Name, Value: value, HasValue: known, Pos: flag.Pos, Flag: flag, Derived: derived})
			}
			add(v.Default, false, derived)
		case *Env:
			l.add(Origin{Kind: FromEnv, Name: v.Name, Pos: v.Pos, Derived: derived})
			s, _ := constantOf(v.unset)
			add(v.unset, fixed && !s.IsZero(), derived)
		case *Unknown:
			if _, unset := v.prior.(*Zero); !unset {
				add(v.prior, false, derived)
			}
			origin := Origin{Kind: v.Kind, Pos: v.Pos, Cut: v.Cut, Derived: derived}
			if v.Kind == PerProcess {
				origin.Name = path.Base(v.From.Pkg) + "." + v.From.Name
			}
			l.add(origin)
		default:
			l.add(Origin{})
		}
	}
	add(v, fixed, derived)
}

func fixedOrigin(v Value) Origin {
	c, ok := v.(*Const)
	switch {
	case !ok:
		return Origin{Kind: Unset, HasValue: true}
	case c.Default:
		return Origin{Kind: Unset, Value: c.Scalar, HasValue: true}
	}
	return Origin{Kind: FromConst, Value: c.Scalar, HasValue: true, Pos: c.Pos}
}

// defaultOf returns what a flag holds with no arguments, no environment and no configuration file.
func (m *Machine) defaultOf(flag *Flag) (value Scalar, known bool) {
	def := flag.Default
	if u, ok := def.(*Unknown); ok && u.prior != nil {
		def = u.prior
	}
	first := true
	m.Explore(nil, Inputs{Started: true, EnvComplete: true}, func(w *World) {
		if env, ok := w.pick(def).(*Env); ok && env.Name == "" {
			def = env.unset
		}
		s, ok := w.Eval(def)
		if ok && s.Text() != "" && flag.Type != knowledge.OtherFlag {
			s, ok = flag.Parse(s.Text())
		}
		known = ok && (first || known && s.Equal(value))
		value, first = s, false
	})
	return value, known
}

// Origins returns the origins of v in this world.
func (w *World) Origins(v Value) []Origin {
	list := &originList{m: w.m}
	list.addPicked(w, v)
	return list.origins
}
