package interp

import (
	"go/token"
	"slices"
	"strings"
)

func (s *Struct) index(name string) int {
	for i := range s.fields {
		if s.fields[i].Name == name {
			return i
		}
	}
	return -1
}

// field returns a direct field of a struct value, or an element of an array.
func (m *Machine) field(v Value, name string) Value {
	switch v := v.(type) {
	case *Struct:
		if i := v.index(name); i >= 0 {
			return v.fields[i].Value
		}
		return m.field(v.rest, name)
	case Zero:
		return v
	case *Unknown:
		return m.member(v, name)
	case *Box:
		return m.field(v.Value, name)
	case *Choice:
		return m.join(v.Cond, m.field(v.Then, name), m.field(v.Else, name))
	}
	return &Unknown{}
}

// member returns a field of an unknown, the same one each time, so that two tests of it agree.
func (m *Machine) member(u *Unknown, name string) Value {
	if u.members[name] == nil {
		member := &Unknown{Kind: u.Kind, Pos: u.Pos, From: u.From, Name: name, Inputs: u.Inputs, Missed: u.Missed, Unshared: u.Unshared}
		if u.Decoded {
			member.Decoded, member.Fields = true, strings.TrimPrefix(u.Fields+"."+name, ".")
		}
		if u.members == nil {
			u.members = map[string]Value{}
		}
		u.members[name] = member
		if u.Prior != nil {
			if member.Prior = m.field(u.Prior, name); keepsIdentity(member.Prior, &Escape{Own: true}) {
				u.members[name] = member.Prior
			}
		}
	}
	return u.members[name]
}

// with returns whole with v at the end of path. at is where the source stores it; NoPos keeps the place of the last store.
func (m *Machine) with(whole Value, path []string, v Value, at token.Pos) Value {
	if len(path) == 0 {
		return v
	}
	field := Field{path[0], m.with(m.field(whole, path[0]), path[1:], v, at), at}
	if !at.IsValid() {
		field.Pos = setAt(whole, path[0])
	}
	s := &Struct{rest: whole}
	if old, ok := whole.(*Struct); ok {
		s.Literal, s.rest, s.fields = old.Literal, old.rest, slices.Clone(old.fields)
		m.ticks += len(s.fields) / 16
	}
	if i := s.index(field.Name); i >= 0 {
		s.fields[i] = field
	} else {
		s.fields = append(s.fields, field)
	}
	return s
}

// update returns whole with the value at the end of path changed.
func (m *Machine) update(whole Value, path []string, change func(Value) Value) Value {
	old := whole
	for _, name := range path {
		old = m.field(old, name)
	}
	if changed := change(old); changed != old {
		return m.with(whole, path, changed, token.NoPos)
	}
	return whole
}

// setAt returns where a field was last set, or NoPos.
func setAt(v Value, name string) token.Pos {
	switch v := v.(type) {
	case *Struct:
		if i := v.index(name); i >= 0 {
			return v.fields[i].Pos
		}
		return setAt(v.rest, name)
	case *Unknown:
		return setAt(v.Prior, name)
	case *Box:
		return setAt(v.Value, name)
	case *Choice:
		if pos := setAt(v.Then, name); pos.IsValid() {
			return pos
		}
		return setAt(v.Else, name)
	}
	return token.NoPos
}

// asStructs returns a and b as structs, if one is and the other can stand for one.
func asStructs(a, b Value) (*Struct, *Struct, bool) {
	convert := func(v Value) *Struct {
		switch v := v.(type) {
		case *Struct:
			return v
		case Zero, *Unknown, *Choice:
			return &Struct{rest: v}
		}
		return nil
	}
	_, aIsStruct := a.(*Struct)
	_, bIsStruct := b.(*Struct)
	if !aIsStruct && !bIsStruct {
		return nil, nil, false
	}
	sa, sb := convert(a), convert(b)
	return sa, sb, sa != nil && sb != nil
}

// zip returns the struct whose fields, and whose rest, are those of a and b combined.
// combine gets "" as the name for the rest.
func (m *Machine) zip(a, b *Struct, combine func(name string, x, y Value) Value) *Struct {
	zipped := &Struct{rest: combine("", a.rest, b.rest), fields: make([]Field, len(a.fields), max(len(a.fields), len(b.fields)))}
	if a.Literal == b.Literal {
		zipped.Literal = a.Literal
	}
	// Two versions of one struct mostly list their fields in the same order.
	aligned := 0
	for aligned < min(len(a.fields), len(b.fields)) && a.fields[aligned].Name == b.fields[aligned].Name {
		aligned++
	}
	for i, field := range a.fields {
		if i < aligned {
			field.Value = combine(field.Name, field.Value, b.fields[i].Value)
		} else {
			field.Value = combine(field.Name, field.Value, m.field(b, field.Name))
		}
		zipped.fields[i] = field
	}
	for _, field := range b.fields[aligned:] {
		if a.index(field.Name) < 0 {
			field.Value = combine(field.Name, m.field(a, field.Name), field.Value)
			zipped.fields = append(zipped.fields, field)
		}
	}
	m.ticks += len(zipped.fields) / 8
	return zipped
}
