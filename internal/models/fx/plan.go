package fx

import (
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
)

// A step is one call that the container makes.
type step struct {
	*function
	// args make its arguments out of the results of earlier steps.
	args    []argument
	results interp.Value
	// planned is set once all that it depends on has been planned. To meet it again before then is a cycle.
	planned bool
}

type argument func(at token.Pos) interp.Value

// A planner orders the calls of one application: each provider once, just before its first use.
type planner struct {
	*application
	steps []*step
	of    map[*function]*step
	// usesGroup is set once a function has asked for a group.
	usesGroup bool
}

// plan returns the calls that invoking some functions comes to. It reports false if
// those cannot be told, or if the application would not start.
func (a *application) plan(invoked []*function) ([]*step, bool) {
	p := &planner{application: a, of: map[*function]*step{}}
	for _, fn := range invoked {
		if p.add(fn) == nil {
			return nil, false
		}
	}
	return p.steps, !p.usesGroup || !p.mayMissMember()
}

// add plans a call after those that it depends on. It returns nil if it cannot.
func (p *planner) add(fn *function) *step {
	if known := p.of[fn]; known != nil {
		if !known.planned {
			return nil
		}
		return known
	}
	s := &step{function: fn}
	p.of[fn] = s
	for _, wanted := range fn.inputs {
		arg := p.argument(wanted)
		if arg == nil {
			return nil
		}
		s.args = append(s.args, arg)
	}
	s.planned, p.steps = true, append(p.steps, s)
	return s
}

func (p *planner) argument(wanted input) argument {
	if wanted.isStruct {
		return p.structOf(wanted.fields)
	}
	var found []argument
	for _, provider := range p.providers {
		for _, out := range provider.outputs {
			if !out.is(wanted.key) {
				continue
			}
			source := p.add(provider)
			if source == nil {
				return nil
			}
			found = append(found, func(token.Pos) interp.Value { return p.valueOf(out, source.results) })
		}
	}
	switch symbol := interp.TypeSymbol(wanted.typ); {
	case wanted.group != "":
		return p.group(found)
	case len(found) == 1:
		return found[0]
	case len(found) > 1:
		return nil
	case knowledge.IsBuiltIntoFx(knowledge.Symbol(symbol)):
		return func(at token.Pos) interp.Value { return &interp.Unknown{Pos: at, From: symbol, NonNil: true} }
	case wanted.optional && !p.mayHaveOtherName(wanted.typ):
		return func(token.Pos) interp.Value { return interp.Zero{} }
	}
	return nil
}

func (p *planner) valueOf(out output, results interp.Value) interp.Value {
	v := p.m.Result(results, out.result)
	if out.path != "" {
		v = p.m.Field(v, out.path).Value
	}
	if out.concrete != nil {
		v = p.m.Boxed(v, out.concrete)
	}
	return v
}

func (p *planner) structOf(fields []input) argument {
	args := make([]argument, len(fields))
	for i, field := range fields {
		if args[i] = p.argument(field); args[i] == nil {
			return nil
		}
	}
	return func(at token.Pos) interp.Value {
		filled := p.m.PointerTo(interp.Zero{})
		for i, field := range fields {
			p.m.Store(p.m.FieldAddress(filled, field.field), args[i](at), at)
		}
		return p.m.Load(filled, at)
	}
}

// group returns a slice that is not followed, because the container shuffles the members.
func (p *planner) group(members []argument) argument {
	p.usesGroup = true
	return func(at token.Pos) interp.Value {
		for _, member := range members {
			p.m.Escape(member(at), &interp.Escape{Own: true, Pos: at})
		}
		return &interp.Unknown{Pos: at}
	}
}

// mayMissMember reports whether a provider that is never called may belong to a group after all.
// A library's type may be an alias of the members' type, or a struct that embeds fx.Out.
func (p *planner) mayMissMember() bool {
	for _, provider := range p.providers {
		for _, out := range provider.outputs {
			if p.of[provider] == nil && p.mayHaveOtherName(out.typ) {
				return true
			}
		}
	}
	return false
}

// mayHaveOtherName reports whether a library could declare an alias for a type.
func (p *planner) mayHaveOtherName(typ types.Type) bool {
	return interp.Named(typ) == nil || p.m.IsLibraryType(typ)
}

// runSteps makes the calls, up to the first that fails.
func (f *Model) runSteps(steps []*step, at token.Pos) {
	for i, s := range steps {
		var args []interp.Value
		for _, arg := range s.args {
			args = append(args, arg(at))
		}
		if s.variadic {
			args = append(args, interp.Zero{})
		}
		s.results = f.m.Apply(s.value, at, args...)
		if len(s.failures) == 0 {
			continue
		}
		var succeeded interp.Value = interp.Bool(true)
		for _, failure := range s.failures {
			succeeded = f.m.And(succeeded, f.m.IsNil(f.m.Result(s.results, failure)))
		}
		f.m.If(succeeded, at, func() interp.Value {
			f.runSteps(steps[i+1:], at)
			return nil
		}, func() interp.Value {
			// App.Err hands the error back.
			for _, failure := range s.failures {
				f.m.Escape(f.m.Result(s.results, failure), &interp.Escape{Own: true, Pos: at})
			}
			return nil
		})
		return
	}
}
