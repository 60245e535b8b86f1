package flow

import "github.com/lelint/lelint/internal/knowledge"

// helperCall models the library functions that bind flags to a struct or fill in its defaults.
func (m *Machine) helperCall(call *Call) Value {
	if binder, ok := m.Tables.Binders[call.Callee]; ok {
		m.bindFlags(binder, call)
		return &Unknown{Pos: call.Pos}
	}
	if defaulter, ok := m.Tables.Defaulters[call.Callee]; ok {
		return m.fillDefaults(defaulter, call)
	}
	return nil
}

func (m *Machine) bindFlags(binder knowledge.Binder, call *Call) {
	target := call.Arg(binder.Target)
	if binder.Variable.Name != "" {
		target = m.librarySymbol(binder.Variable, call.Pos)
	}
	for _, bound := range binder.Flags {
		address := m.pathAddress(target, bound.Field)
		flag := m.newFlag(bound.Name, bound.Type, literal(bound.Default, call.Pos), call.Pos, call.Arg(binder.FlagSet))
		flag.Bundled = true
		if binder.KeepsValues {
			flag.Default = m.load(address, call.Pos)
		}
		m.bindFlag(flag, address)
	}
}

func (m *Machine) fillDefaults(defaulter knowledge.Defaulter, call *Call) Value {
	target := call.Arg(0)
	switch {
	case call.Recv != nil:
		target = m.PointerTo(m.Load(call.Recv))
	case !defaulter.InPlace:
		target = m.PointerTo(m.Load(target))
	}
	for _, field := range defaulter.Fields {
		address := m.pathAddress(target, field.Field)
		current, fallback := m.load(address, call.Pos), literal(field.Value, call.Pos)
		switch {
		case field.Config:
			fallback = &Unknown{Kind: FromConfig, Pos: call.Pos}
		case field.Arg > 0:
			fallback = call.Arg(field.Arg)
		case field.Pointer:
			fallback = m.PointerTo(fallback)
		}
		switch {
		case defaulter.Overrides:
		case field.Pointer, isReference(current):
			fallback = m.Choose(m.isNil(current), fallback, current)
		default:
			fallback = m.OrIfZero(current, fallback)
		}
		if fallback != current {
			m.store(address, fallback, call.Pos)
		}
	}
	return m.load(target, call.Pos)
}
