package flow

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/legacy/program"
)

// A cell is a variable.
type cell struct {
	value Value
	name  string
	born  int
	typ   typeRef
	// global is the package variable that is this cell or leads to it, by globalPath.
	global     *program.Decl
	globalPath []string
	reads      []*sharedRead
}

// memory keeps a trail of stores, so that a branch can be undone.
type memory struct {
	trail []change
	clock int
}

type change struct {
	cell  *cell
	value Value
}

func (m *memory) newCell(v Value) *cell {
	m.clock++
	return &cell{value: v, born: m.clock}
}

func (m *memory) set(c *cell, v Value) {
	if c.value != v {
		m.trail = append(m.trail, change{c, c.value})
		c.value = v
	}
}

func (m *memory) undo(mark int) {
	for _, old := range slices.Backward(m.trail[mark:]) {
		old.cell.value = old.value
	}
	m.trail = m.trail[:mark]
}

// PointerTo returns the address of a new variable that holds v.
func (m *Machine) PointerTo(v Value) Value { return &pointer{cell: m.newCell(v)} }

// pointee returns the address of what an unknown pointer or object refers to.
func pointee(u *Unknown) *pointer {
	if u.target == nil {
		u.target = &cell{value: &Struct{typ: u.typ, rest: u, size: 1}}
	}
	return &pointer{cell: u.target}
}

// peek returns what is stored at p, as it is.
func (m *Machine) peek(p *pointer) Value {
	v := p.cell.value
	for _, name := range p.path {
		v = m.field(v, name)
	}
	return v
}

// load returns what the program reads through an address at pos.
func (m *Machine) load(address Value, pos token.Pos) Value {
	switch address := address.(type) {
	case *pointer:
		v := m.peek(address)
		if m.cli.unparsed > 0 && m.thread.Kind == MainThread {
			v = m.mapLeaves(v, nil, func(leaf Value, _ []string) Value { return readEarly(leaf, pos) })
		}
		if c := address.cell; c.global != nil {
			v = m.markProvisional(v, source{decl: c.global}, slices.Concat(c.globalPath, address.path))
		}
		if late := m.thread.late; late != nil && address.cell.born <= late.born {
			v = m.watch(address, v, pos)
		}
		return v
	case *Choice:
		// Going on past a nil pointer is not possible.
		if _, null := address.Then.(*Zero); null {
			return m.load(address.Else, pos)
		}
		if _, null := address.Else.(*Zero); null {
			return m.load(address.Then, pos)
		}
		return m.Choose(address.Cond, m.load(address.Then, pos), m.load(address.Else, pos))
	case *Unknown:
		if address.target != nil {
			return m.load(pointee(address), pos)
		}
		return address
	case *Flag, *Env, *Struct:
		return address
	}
	return &Unknown{Pos: pos}
}

// store writes v through an address. at is where the source does so.
func (m *Machine) store(address, v Value, at token.Pos) {
	switch address := address.(type) {
	case *pointer:
		m.overtake(address, v)
		m.set(address.cell, m.replaced(address.cell.value, address.path, v, at))
	case *Choice:
		m.store(address.Then, m.Choose(address.Cond, v, m.load(address.Then, at)), at)
		m.store(address.Else, m.Choose(address.Cond, m.load(address.Else, at), v), at)
	case *Unknown:
		m.store(pointee(address), v, at)
	}
}

// replaced returns whole with v at the end of path.
func (m *Machine) replaced(whole Value, path []string, v Value, at token.Pos) Value {
	if len(path) == 0 {
		return v
	}
	return m.withField(whole, Field{path[0], m.replaced(m.field(whole, path[0]), path[1:], v, at), at})
}

// withField returns a struct that is whole but for one field.
func (m *Machine) withField(whole Value, field Field) Value {
	s := Struct{typ: typeOf(whole), rest: whole, size: 1}
	if old, ok := whole.(*Struct); ok {
		s = *old
		s.fields = slices.Clone(old.fields)
	}
	if s.size+size(field.Value) > maxAggregate {
		field.Value = &Unknown{Pos: field.Pos, inputs: []Value{field.Value}}
	}
	s.size += size(field.Value)
	if i := s.index(field.Name); i >= 0 {
		s.size -= size(s.fields[i].Value)
		s.fields[i] = field
	} else {
		s.fields = append(s.fields, field)
	}
	return &s
}

func (s *Struct) index(name string) int {
	return slices.IndexFunc(s.fields, func(f Field) bool { return f.Name == name })
}

// field returns a direct field of a struct value.
func (m *Machine) field(v Value, name string) Value {
	switch v := v.(type) {
	case *Struct:
		if i := v.index(name); i >= 0 {
			return v.fields[i].Value
		}
		return m.field(v.rest, name)
	case *Zero:
		// A type that no table lists may promote the field from one that was set.
		if lib := m.resolve(v.typ).lib; lib.Name != "" && m.Tables.Structs[lib] == nil {
			return &Unknown{From: lib}
		}
		return &Zero{typ: m.fieldType(v.typ, name)}
	case *Unknown:
		return m.member(v, name)
	case *provisional:
		return m.markProvisional(m.field(v.value, name), v.source, append(slices.Clip(v.path), name))
	case *Choice:
		return m.Choose(v.Cond, m.field(v.Then, name), m.field(v.Else, name))
	}
	return &Unknown{}
}

// member returns a field or method of an unknown, the same one each time.
func (m *Machine) member(u *Unknown, name string) *Unknown {
	if u.fields[name] == nil {
		if u.fields == nil {
			u.fields = map[string]*Unknown{}
		}
		u.fields[name] = &Unknown{Kind: u.Kind, Pos: u.Pos, From: u.From, Cut: u.Cut, typ: m.fieldType(u.typ, name), inputs: u.inputs, owner: u, name: name}
	}
	return u.fields[name]
}

// mapLeaves applies change to each value in v that is not a struct.
func (m *Machine) mapLeaves(v Value, path []string, change func(leaf Value, path []string) Value) Value {
	s, ok := v.(*Struct)
	if !ok {
		return change(v, path)
	}
	result := s
	for i, field := range s.fields {
		m.tick()
		if changed := m.mapLeaves(field.Value, append(slices.Clip(path), field.Name), change); changed != field.Value {
			if result == s {
				result = s.clone()
			}
			result.fields[i].Value = changed
		}
	}
	if rest := change(s.rest, path); rest != s.rest {
		if result == s {
			result = s.clone()
		}
		result.rest = rest
	}
	return result
}

func (s *Struct) clone() *Struct {
	copied := *s
	copied.fields = slices.Clone(s.fields)
	return &copied
}
