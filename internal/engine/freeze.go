package engine

import (
	"go/token"
	"path"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A freezer copies the machine's values into a graph of plain terms.
type freezer struct {
	*run
	graph *symbolic.Graph
	refs  map[interp.Value]symbolic.Ref
	// keepsWords is set in forRoutes, the freezer of routes.
	keepsWords bool
	forRoutes  *freezer
}

func (r *run) position(pos token.Pos) place.Position {
	if !pos.IsValid() {
		return place.Position{}
	}
	return r.prog.Position(pos)
}

func (r *run) place(pos token.Pos, stack *trace.Stack) place.Place {
	at := place.Place{Pos: r.position(pos)}
	for ; stack != nil; stack = stack.Parent {
		if stack.Call.IsValid() {
			at.Calls = append(at.Calls, r.position(stack.Call))
		}
	}
	return at
}

func (r *run) newFreezer() *freezer {
	f := &freezer{run: r, graph: &symbolic.Graph{}, refs: map[interp.Value]symbolic.Ref{}}
	tested := flagsIn(r.m.Tested...)
	for _, flag := range r.line.Flags {
		frozen := flag.Flag
		frozen.Place, frozen.Variable = r.place(flag.At, flag.Stack), flag.Holder().Name
		frozen.Subcommand, frozen.Scoped, frozen.Tested = flag.Words(), flag.IsScoped(), tested[flag.ID]
		f.graph.Flags = append(f.graph.Flags, &frozen)
	}
	return f
}

// flagsIn returns the IDs of the flags that some values depend on.
func flagsIn(values ...interp.Value) map[int]bool {
	ids := map[int]bool{}
	interp.Walk(func(v interp.Value) bool {
		if input, ok := v.(*interp.Input); ok && input.Kind == symbolic.FromFlag {
			ids[input.Flag] = true
		}
		return true
	}, values...)
	return ids
}

func (f *freezer) ref(v interp.Value) symbolic.Ref {
	ref, done := f.refs[v]
	if !done {
		ref = f.freeze(v)
		f.refs[v] = ref
	}
	return ref
}

func (f *freezer) all(values ...interp.Value) []symbolic.Ref {
	refs := make([]symbolic.Ref, len(values))
	for i, v := range values {
		refs[i] = f.ref(v)
	}
	return refs
}

func (f *freezer) freeze(v interp.Value) symbolic.Ref {
	if f.keepsWords {
		if ref, isWord := f.word(v); isWord {
			return ref
		}
	}
	var term symbolic.Term
	switch v := v.(type) {
	case interp.Zero:
		term.Kind = symbolic.Unset
	case *interp.Const:
		term = symbolic.Term{Kind: symbolic.FromConst, Value: v.Scalar, Pos: f.position(v.Pos)}
		if v.Library {
			term.Kind, term.Library = symbolic.Unset, true
		}
	case *interp.Box:
		return f.ref(v.Value)
	case *interp.Choice:
		term = symbolic.Term{Kind: symbolic.Chosen, Args: f.all(v.Cond, v.Then, v.Else)}
	case *interp.Op:
		if name := fileOpenedIf(v); name != nil {
			return f.graph.Add(symbolic.Term{Kind: symbolic.Computed, Operator: symbolic.Operator{Name: symbolic.Opens}, Args: f.all(name)})
		}
		term = symbolic.Term{Kind: symbolic.Computed, Operator: v.Operator, Args: f.all(v.Args...), Pos: f.position(v.Pos)}
	case *interp.Input:
		return f.input(v)
	case *interp.Unknown:
		term = f.unknown(v)
	}
	return f.graph.Add(term)
}

// fileOpenedIf returns name for the test err == nil after os.ReadFile(name), or nil for any other.
func fileOpenedIf(test *interp.Op) interp.Value {
	if test.Name == symbolic.IsNil {
		if err, ok := test.Args[0].(*interp.Unknown); ok {
			return err.FileName
		}
	}
	return nil
}

func (f *freezer) input(input *interp.Input) symbolic.Ref {
	if !input.ReadEarly.IsValid() {
		return f.graph.Add(symbolic.Term{Kind: input.Kind, Name: input.Name, Declared: input.Declared, Flag: input.Flag, Args: f.all(input.Fallback), Pos: f.position(input.Pos)})
	}
	parsed, fallback := *input, f.line.BeforeParse(input)
	parsed.ReadEarly = token.NoPos
	switch f.line.Resolve(input, f.entry.IsMain()) {
	case cmdline.GotDefault:
		return f.ref(fallback)
	case cmdline.GotEither:
		return f.ref(&interp.Choice{Cond: &interp.Unknown{}, Then: &parsed, Else: fallback})
	}
	return f.ref(&parsed)
}

func (f *freezer) unknown(u *interp.Unknown) symbolic.Term {
	term := symbolic.Term{Kind: u.Kind, Pos: f.position(u.Pos), Fields: u.Fields}
	switch {
	case u.Kind == symbolic.PerProcess:
		term.Name = path.Base(u.From.Pkg) + "." + u.From.Name
	case u.Kind == symbolic.FromCaller && u.Name == interp.BareParameter:
		term.Name = u.Name
	}
	if u.Prior != nil && !interp.NeverSet(u.Prior) {
		term.Args = f.all(u.Prior)
	}
	return term
}
