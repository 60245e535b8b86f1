// Package scheme models apimachinery's runtime.Scheme, as far as programs default and convert their configuration with it.
//
// Nearly every operator fills a scheme, through hundreds of functions, and few
// take a setting from one. So the model is idle at first: Default and Convert
// only havoc their arguments, in the name of the call. If that reaches a
// setting, the engine has the [Lessons] note the types, and the next run follows
// the code that may register a function for them.
//
// Even then a scheme gets into code that is not read. That cannot unregister
// anything, and a search of the source (registry.go) shows that it has no other
// function to register instead. So it is enough to see the one call being made.
package scheme

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A Model holds the schemes of one run.
type Model struct {
	m        *interp.Machine
	lessons  *Lessons
	registry *Registry
	// schemes holds the functions of each scheme, and of each scope that stands for one.
	schemes map[*interp.Object]registered
	// unfollowed holds the calls that would need lessons, with the types that they were given.
	unfollowed map[ast.Node][]types.Type
	// Unproved holds the schemes that were not seen to get a function that the source has for them.
	Unproved []*interp.Object
}

// registered holds a variable for each call that registers a function: the function, once the call has been made.
type registered map[*ast.CallExpr]*interp.Pointer

func (r registered) by(call *ast.CallExpr) *interp.Pointer {
	if r[call] == nil {
		r[call] = interp.Global(interp.Zero{})
	}
	return r[call]
}

// New returns the model for one run.
func New(m *interp.Machine, registry *Registry, lessons *Lessons) *Model {
	return &Model{m: m, lessons: lessons, registry: registry, schemes: map[*interp.Object]registered{}, unfollowed: map[ast.Node][]types.Type{}}
}

// Call implements models.Model.
func (s *Model) Call(call *models.Call) interp.Value {
	switch call.Role {
	case knowledge.AppliesDefaults:
		return s.run(call, knowledge.DefaultingRegistrars(), 1)
	case knowledge.Converts:
		return s.run(call, knowledge.ConversionRegistrars(), 2)
	case knowledge.ConvertsElection:
		return s.convertElection(call)
	}
	if !s.lessons.IsActive() {
		return nil
	}
	switch call.Role {
	case knowledge.NewScheme:
		scheme := &interp.Object{Type: interp.Symbol{Pkg: call.Symbol.Pkg, Name: "Scheme"}, Pos: call.Pos}
		s.schemes[scheme] = registered{}
		return scheme
	case knowledge.RegistersFunction:
		return s.register(call)
	case knowledge.BuildsScheme:
		return s.builder(call)
	}
	return nil
}

// IsScheme reports whether v is a scheme whose functions are kept track of.
func (s *Model) IsScheme(v interp.Value) bool { return s.functionsOf(v) != nil }

func (s *Model) functionsOf(v interp.Value) registered {
	object, _ := v.(*interp.Object)
	return s.schemes[object]
}

// register notes that a call has been made. Its last argument is the function.
func (s *Model) register(call *models.Call) interp.Value {
	functions, last := s.functionsOf(call.Recv), len(call.Args)-1
	fn, isFunc := s.m.Unbox(call.Arg(last)).(*interp.Func)
	if functions == nil || !isFunc || fn.Syntax() == nil || call.Expr == nil {
		return nil
	}
	// A codec or a client may run it at any time.
	s.m.Escape(fn, &interp.Escape{Own: true, Pos: call.Pos, Skipped: fn.Syntax()})
	s.m.Store(functions.by(call.Expr), fn, call.Pos)
	for i := range last {
		if _, isPointer := types.Unalias(call.ArgType(i)).(*types.Pointer); !isPointer {
			return call.Nothing()
		}
	}
	return interp.Zero{} // it fails only for a type that is no pointer
}

// run is Default or Convert: it calls the function that is registered for the types of the first n arguments.
func (s *Model) run(call *models.Call, registrars []string, n int) interp.Value {
	var args []interp.Value
	var typs []types.Type
	for i := range n {
		box, ok := s.m.Boxed(call.Arg(i), call.ArgType(i)).(*interp.Box)
		if !ok || !s.isOwnPointer(box.Type) || call.Expr == nil {
			return nil
		}
		args, typs = append(args, box), append(typs, box.Type)
	}
	if !s.lessons.covers(s.registry, typs) {
		s.unfollowed[call.Expr] = typs
		return s.havoc(call, call.Expr, symbolic.Opaque)
	}
	registration, sure := s.registry.find(registrars, typs)
	functions := s.functionsOf(call.Recv)
	switch {
	case sure && registration == nil && call.Role == knowledge.AppliesDefaults:
		return call.Nothing()
	case sure && registration == nil:
		// No own code fills the target. Old releases copy into it by reflection, as a decoder would; later ones fail.
		return s.havoc(call, nil, symbolic.FromConfig)
	case registration == nil || functions == nil:
		return s.havoc(call, nil, symbolic.Opaque)
	}
	return s.m.Split(s.m.Load(functions.by(registration), call.Pos), call.Pos, func(fn interp.Value) interp.Value {
		if _, ok := fn.(*interp.Func); !ok {
			s.Unproved = append(s.Unproved, call.Recv.(*interp.Object))
			return s.havoc(call, nil, symbolic.Opaque)
		}
		if call.Role == knowledge.AppliesDefaults {
			return s.m.Apply(fn, call.Pos, args...)
		}
		scope := &interp.Object{Type: interp.Symbol{Pkg: knowledge.Conversion, Name: "Scope"}, Pos: call.Pos}
		s.schemes[scope] = functions
		return s.m.Apply(fn, call.Pos, args[0], args[1], scope)
	})
}

func (s *Model) isOwnPointer(typ types.Type) bool {
	_, isPointer := types.Unalias(typ).(*types.Pointer)
	return isPointer && interp.Named(typ) != nil && !s.m.IsLibraryType(typ) && interp.IsExact(typ)
}

// havoc allows for any function being the registered one. kind is that of what a conversion leaves in its target.
func (s *Model) havoc(call *models.Call, skipped ast.Node, kind symbolic.Kind) interp.Value {
	s.m.RecordCall(trace.Local, call.Symbol.Short(), call.Call)
	for i := range call.Args {
		how := models.EscapeTo(call.Symbol, call)
		how.Own, how.Skipped = true, skipped
		if i == 1 {
			how.Kind = kind
		}
		s.m.Escape(s.m.Boxed(call.Arg(i), call.ArgType(i)), how)
	}
	return call.Nothing()
}
