package interp

import (
	"go/token"
	"strings"
)

// This file lets models work with the program's memory.

// Load returns what a pointer points to.
func (m *Machine) Load(pointer Value, pos token.Pos) Value { return m.load(m.deref(pointer), pos) }

// Store writes v through a pointer. at is where the source does so; NoPos keeps the place of the last store.
func (m *Machine) Store(pointer, v Value, at token.Pos) { m.store(m.deref(pointer), v, at) }

// Peek returns what was last stored through a pointer, whoever else may have changed it since.
func (m *Machine) Peek(p *Pointer) Value { return m.peek(p) }

// Amend replaces the value at p by another description of the same value. That is no store, and races with nothing.
func (m *Machine) Amend(p *Pointer, v Value) {
	m.set(p.cell, m.with(p.cell.value, p.path, v, token.NoPos))
}

// Each applies a function without effects to each alternative of v, and joins the results. Those for which it returns nil are left out.
func (m *Machine) Each(v Value, apply func(Value) Value) Value { return m.each(v, apply) }

// FieldAddress returns the address of the field at a dotted path of what a pointer points to. The path goes through no other pointer.
func (m *Machine) FieldAddress(pointer Value, path string) Value {
	address := m.deref(pointer)
	for name := range strings.SplitSeq(path, ".") {
		address = m.child(address, name)
	}
	return address
}

// Content returns the struct that v is, holds as an interface value, or points to.
func (m *Machine) Content(v Value) Value {
	return m.each(m.Unbox(v), func(alternative Value) Value {
		switch alternative.(type) {
		case *Pointer, *Object:
			return m.Load(alternative, token.NoPos)
		}
		if u, ok := alternative.(*Unknown); ok && (u.target != nil || isReferenceTo(u.Prior)) {
			return m.Load(u, token.NoPos)
		}
		return alternative
	})
}

func isReferenceTo(v Value) bool {
	for _, alternative := range Alternatives(v) {
		if box, ok := alternative.(*Box); ok {
			alternative = box.Value
		}
		if _, ok := alternative.(*Pointer); ok {
			return true
		}
	}
	return false
}

// Field returns the field at a dotted path of a struct, or of what v points to.
func (m *Machine) Field(v Value, path string) Field {
	field := Field{Value: v}
	for name := range strings.SplitSeq(path, ".") {
		owner := m.Content(field.Value)
		field = Field{name, m.refine(m.field(owner, name)), setAt(owner, name)}
	}
	return field
}

// Watch has each later read of the variable at p go through read.
func (p *Pointer) Watch(read func(v Value, at token.Pos) Value) {
	p.cell.watchers = append(p.cell.watchers, watcher{p.path, read})
}

// Guard keeps the variable at p from escaping, and calls escapes instead. Its model then answers for it.
func (p *Pointer) Guard(escapes func(*Escape)) { p.cell.guard = escapes }

// Holder says what the source calls the variable or field at p.
func (p *Pointer) Holder() Holder {
	if len(p.path) > 0 {
		return Holder{Name: p.path[len(p.path)-1], IsField: true}
	}
	return p.cell.holder
}

// Target returns the address that a pointer value holds, or nil if that depends on the path.
func (m *Machine) Target(pointer Value) *Pointer {
	p, _ := m.deref(pointer).(*Pointer)
	return p
}

// Global returns the address of a new variable that counts as having been there from the start, for the state of a library.
func Global(v Value) *Pointer { return &Pointer{cell: &cell{value: v, referenced: true}} }

// PackageVariables returns the addresses of those that the run has used.
func (m *Machine) PackageVariables() []*Pointer { return m.made }

// Reachable calls visit for each plain value that can be reached from v through memory.
func (m *Machine) Reachable(v Value, visit func(Value)) {
	seen := map[Address]bool{}
	var follow func(Value) bool
	at := func(p *Pointer) {
		if !seen[p.Address()] {
			seen[p.Address()] = true
			Walk(follow, m.peek(p))
		}
	}
	follow = func(v Value) bool {
		switch v := v.(type) {
		case *Pointer:
			at(v)
		case *Map:
			at(v.address())
		case *Slice:
			for _, e := range v.elements {
				at(e.at)
			}
		default:
			visit(v)
		}
		return true
	}
	Walk(follow, v)
}

// SetFields gives a new object some fields. The others are unknown.
func (m *Machine) SetFields(object *Object, fields ...Field) {
	object.fields = m.newCell(&Struct{fields: fields, rest: &Unknown{Pos: object.Pos, From: object.Type}})
}
