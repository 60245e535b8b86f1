package flow

import (
	"go/token"
	"slices"
	"strings"
)

// Field returns the field at a dotted path of a struct, or of what v points to.
func (m *Machine) Field(v Value, path string) Field {
	address := m.PointerTo(v)
	var owner Value
	var name string
	for name = range strings.SplitSeq(path, ".") {
		owner = m.structAt(address)
		address = m.fieldAddress(address, name)
	}
	field := Field{Name: name, Value: m.load(address, token.NoPos)}
	for _, alternative := range Alternatives(owner) {
		if p, ok := alternative.(*pointer); ok {
			if s, ok := m.peek(p).(*Struct); ok && s.index(name) >= 0 {
				field.Pos = s.fields[s.index(name)].Pos
			}
		}
	}
	return field
}

// Method returns a function value, or the method of own source that v has under this name; else nil.
func (m *Machine) Method(v Value, name string) *Func {
	if fn, ok := v.(*Func); ok {
		return fn
	}
	method, _ := m.selection(m.PointerTo(v), name, false, token.NoPos).(*Func)
	return method
}

// SetField stores v in the field at a dotted path of what address points to.
func (m *Machine) SetField(address Value, path string, v Value, at token.Pos) {
	m.store(m.pathAddress(address, path), v, at)
}

// Optional returns what a pointer points to, and Zero only where it is nil.
func (m *Machine) Optional(address Value, pos token.Pos) Value {
	switch address := address.(type) {
	case *Zero, *provisional:
		return address
	case *Choice:
		return m.Choose(address.Cond, m.Optional(address.Then, pos), m.Optional(address.Else, pos))
	}
	return Or(m.load(address, pos), integer(0, pos))
}

// Load returns what a pointer points to, or v itself if it is not one.
func (m *Machine) Load(v Value) Value { return m.load(m.structAt(m.PointerTo(v)), token.NoPos) }

func (m *Machine) pathAddress(address Value, path string) Value {
	for name := range strings.SplitSeq(path, ".") {
		address = m.fieldAddress(address, name)
	}
	return address
}

// structAt returns the address of the struct that a variable holds or points to.
func (m *Machine) structAt(address Value) Value {
	switch address := address.(type) {
	case *pointer:
		held := m.peek(address)
		if c := address.cell; c.global != nil {
			m.adoptPointees(held, c.global, slices.Concat(c.globalPath, address.path))
		}
		if target, indirect := m.indirect(held); indirect {
			return target
		}
		return address
	case *Choice:
		return m.Choose(address.Cond, m.structAt(address.Then), m.structAt(address.Else))
	case *Unknown:
		return pointee(address)
	}
	return address
}

// indirect returns the address in v, if it can hold one.
func (m *Machine) indirect(v Value) (Value, bool) {
	switch v := v.(type) {
	case *pointer:
		return v, true
	case *Unknown:
		return pointee(v), true
	case *Choice:
		then, thenPoints := m.indirect(v.Then)
		otherwise, elsePoints := m.indirect(v.Else)
		return m.Choose(v.Cond, then, otherwise), thenPoints || elsePoints
	case *Zero:
		return v, false
	}
	return m.PointerTo(v), false
}

// fieldAddress returns the address of x.name, given the address of x.
func (m *Machine) fieldAddress(address Value, name string) Value {
	return m.within(m.structAt(address), name)
}

func (m *Machine) within(structAddress Value, name string) Value {
	switch p := structAddress.(type) {
	case *Choice:
		return m.Choose(p.Cond, m.within(p.Then, name), m.within(p.Else, name))
	case *pointer:
		found := m.lookup(m.typeAt(p), name, 0)
		switch {
		case found.ambiguous:
			return m.PointerTo(&Unknown{})
		case len(found.embedded) > 0:
			return m.fieldAddress(p.child(found.embedded[0]), name)
		}
		return p.child(name)
	}
	return structAddress
}

func (p *pointer) child(name string) *pointer {
	return &pointer{cell: p.cell, path: append(slices.Clip(p.path), name)}
}

// typeAt returns the type of what is stored at p: that of the value, or else the declared one.
func (m *Machine) typeAt(p *pointer) typeRef {
	if typ := typeOf(m.peek(p)); typ.known() {
		return typ
	}
	if len(p.path) == 0 {
		return p.cell.typ
	}
	last := len(p.path) - 1
	return m.fieldType(m.typeAt(&pointer{cell: p.cell, path: p.path[:last]}), p.path[last])
}

// selection returns x.name, given the address of x. If it is about to be
// called, a name that is no field is taken for a method of a library type.
func (m *Machine) selection(address Value, name string, called bool, pos token.Pos) Value {
	return m.selectIn(m.structAt(address), name, called, pos)
}

func (m *Machine) selectIn(structAddress Value, name string, called bool, pos token.Pos) Value {
	switch p := structAddress.(type) {
	case *Choice:
		if _, null := p.Then.(*Zero); null {
			return m.selectIn(p.Else, name, called, pos)
		}
		if _, null := p.Else.(*Zero); null {
			return m.selectIn(p.Then, name, called, pos)
		}
		return m.Choose(p.Cond, m.selectIn(p.Then, name, called, pos), m.selectIn(p.Else, name, called, pos))
	case *pointer:
		found := m.lookup(m.typeAt(p), name, 0)
		switch {
		case found.ambiguous:
			return &Unknown{Pos: pos}
		case len(found.embedded) > 0:
			return m.selection(p.child(found.embedded[0]), name, called, pos)
		case found.method != nil:
			return &Func{decl: found.method, file: found.method.File, receiver: m.receiver(p, found.method.Func(), pos)}
		case called && !found.field && !m.hasField(p, name):
			return m.libraryMethod(p, name, pos)
		}
		return m.load(p.child(name), pos)
	}
	return &Unknown{Pos: pos}
}

func (m *Machine) hasField(p *pointer, name string) bool {
	s, ok := m.peek(p).(*Struct)
	return ok && s.index(name) >= 0
}

// libraryMethod binds a method that own source does not declare.
func (m *Machine) libraryMethod(p *pointer, name string, pos token.Pos) *Func {
	receiver := m.load(p, pos)
	switch held := receiver.(type) {
	case *Struct:
		receiver = p
		if object, ok := held.rest.(*Unknown); ok && object.target == p.cell && len(p.path) == 0 {
			receiver = object
		}
	case *Zero:
		receiver = p
	case *provisional:
		if _, zero := held.value.(*Zero); zero {
			receiver = p
		}
	}
	typ := m.typeAt(p)
	return Native(func(call *Call) Value { return m.callMethod(receiver, typ, name, call) })
}
