package flow

import (
	"go/ast"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
)

func (m *Machine) convert(v Value, typ typeRef) Value {
	switch v := v.(type) {
	case *Func:
		converted := *v
		converted.typ = typ
		return &converted
	case *Unknown:
		return m.typed(v, typ)
	}
	if id, ok := typ.expr.(*ast.Ident); ok && knowledge.FlagTypeNamed(id.Name) == knowledge.IntFlag {
		return m.Compute(opInteger, v)
	}
	return v
}

func (m *Machine) builtin(name string, call *Call) Value {
	switch name {
	case "new":
		if typ, ok := call.Arg(0).(*typeName); ok {
			return m.PointerTo(&Zero{typ: typ.typ})
		}
		if u, ok := call.Arg(0).(*Unknown); ok && u.isSymbol {
			return m.PointerTo(NewStruct(u.From))
		}
		return m.PointerTo(call.Arg(0))
	case "make":
		made := &Unknown{Pos: call.Pos, nonNil: true}
		if typ, ok := call.Arg(0).(*typeName); ok {
			if _, channel := typ.typ.expr.(*ast.ChanType); channel {
				made.event = &Event{channel: true}
			}
		}
		return made
	case "append":
		if grown := m.appended(call.Arg(0), call); grown != nil {
			return grown
		}
	case "len":
		if elements, ok := call.Arg(0).(*list); ok {
			return integer(int64(len(elements.items)), call.Pos)
		}
		if !isReference(call.Arg(0)) {
			return m.Compute("len", call.Arg(0))
		}
	case "close":
		m.fire(call.Arg(0), call.Pos, "close")
	case "panic":
		m.Exit(call.Pos, name)
	}
	return m.derived(call.Pos, call.Args...)
}

func (m *Machine) appended(to Value, call *Call) Value {
	if call.spread || len(call.Args) == 0 {
		return nil
	}
	switch to := to.(type) {
	case *Zero:
		return newList(m.boxed(call.Args[1:]))
	case *list:
		return newList(slices.Concat(to.items, m.boxed(call.Args[1:])))
	}
	return nil
}
