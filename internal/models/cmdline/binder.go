package cmdline

import (
	"maps"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// bindAll models a library's function that defines flags for the fields of a struct.
func (l *Line) bindAll(binder knowledge.Binder, call *models.Call) {
	m := l.m
	target := call.Operand(binder.Target)
	if binder.Variable.Name != "" {
		target = m.LibraryVariable(interp.Symbol(binder.Variable))
	}
	set := l.setOf(call.Arg(binder.FlagSet))
	if binder.Global != "" {
		set = l.global(binder.Global)
	}
	if set != nil {
		set.isOpen = true // other releases have other flags
	}
	if binder.Final {
		l.finalTypes = append(l.finalTypes, knowledge.Symbol{Pkg: call.Symbol.Pkg, Name: call.Symbol.Receiver()})
	}
	if len(binder.Others) > 0 {
		m.Store(target, call.Nothing(), call.Pos)
	}
	for _, typ := range slices.Sorted(maps.Keys(binder.Others)) {
		for _, name := range binder.Others[typ] {
			l.define(symbolic.Flag{Name: name, Type: typ, Bundled: true}, set, call.Pos)
		}
	}
	for _, bound := range binder.Flags {
		address := m.FieldAddress(target, bound.Field)
		flag := l.define(symbolic.Flag{Name: bound.Name, Type: bound.Type, Bundled: true}, set, call.Pos)
		var fallback interp.Value = models.Constant(bound.Default, call.Pos)
		if binder.KeepsValues {
			fallback = m.Load(address, call.Pos)
		}
		l.bind(flag, address, fallback)
	}
}

// keepsBoundFields reports whether a call is of a method that leaves alone what a Final binder has bound.
func (l *Line) keepsBoundFields(call *models.Call) bool {
	return len(l.finalTypes) > 0 && slices.Contains(l.finalTypes, knowledge.Symbol{Pkg: call.Symbol.Pkg, Name: call.Symbol.Receiver()})
}
