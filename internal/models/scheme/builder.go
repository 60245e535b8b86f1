package scheme

import (
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// builder models runtime.SchemeBuilder, which is a slice of functions in the
// program's own memory, and controller-runtime's Builder, which embeds one.
func (s *Model) builder(call *models.Call) interp.Value {
	m := s.m
	if call.Spread {
		return nil
	}
	switch call.Symbol.Name {
	case "NewSchemeBuilder":
		return m.Append(interp.Zero{}, call.Pos, call.Args...)
	case "SchemeBuilder.Register":
		m.Store(call.Recv, m.Append(m.Load(call.Recv, call.Pos), call.Pos, call.Args...), call.Pos)
		return call.Nothing()
	case "SchemeBuilder.AddToScheme":
		return s.addToScheme(call.Recv, call)
	case "Builder.AddToScheme":
		return s.addToScheme(m.FieldAddress(call.Recv, knowledge.EmbeddedSchemeBuilder), call)
	case "Builder.Register":
		// The function that it adds only makes the objects' types known, and cannot fail.
		m.EscapeArguments(call.Call, models.EscapeTo(call.Symbol, call))
		added := interp.Native(func(*interp.Call) interp.Value { return interp.Zero{} })
		list := m.FieldAddress(call.Recv, knowledge.EmbeddedSchemeBuilder)
		m.Store(list, m.Append(m.Load(list, call.Pos), call.Pos, added), call.Pos)
		return call.Recv
	}
	return nil
}

// addToScheme calls the functions of a builder, up to the first that fails.
func (s *Model) addToScheme(builder interp.Value, call *models.Call) interp.Value {
	m := s.m
	list := m.Load(builder, call.Pos)
	functions, exact, _ := m.Elements(list)
	if !exact {
		m.Escape(interp.Tuple(list, call.Arg(0)), &interp.Escape{Own: true, Pos: call.Pos, Skipped: interp.SkippedFor(list)})
		return nil
	}
	var from func(i int) interp.Value
	from = func(i int) interp.Value {
		if i == len(functions) {
			return interp.Zero{}
		}
		err := m.Apply(functions[i], call.Pos, call.Arg(0))
		return m.If(m.IsNil(err), call.Pos, func() interp.Value { return from(i + 1) }, func() interp.Value { return err })
	}
	if result := from(0); result != nil {
		return result
	}
	return call.Nothing()
}

// convertElection copies component-base's election settings to or from their versioned form, where LeaderElect is a pointer.
func (s *Model) convertElection(call *models.Call) interp.Value {
	m := s.m
	in, out := call.Arg(0), call.Arg(1)
	elect := m.FieldAddress(in, "LeaderElect") // the versioned form gets this address, and no copy
	if call.Symbol.Name == knowledge.ElectionFromVersioned {
		given := m.Load(elect, call.Pos)
		elect = m.Choose(m.IsNil(given), interp.Zero{}, m.Load(given, call.Pos))
	}
	m.Store(m.FieldAddress(out, "LeaderElect"), elect, call.Pos)
	for _, field := range knowledge.CopiedElectionFields() {
		m.Store(m.FieldAddress(out, field), m.Load(m.FieldAddress(in, field), call.Pos), call.Pos)
	}
	return interp.Zero{}
}
