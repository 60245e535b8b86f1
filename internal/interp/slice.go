package interp

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
)

// A Slice is a slice whose elements are all in view. Each is a variable, which
// copies of the slice share. An element may be there on some paths only, which
// keeps n conditional appends to one slice instead of 2ⁿ.
type Slice struct {
	elements []element
	// absent holds the elements that only other paths have added.
	absent []*Pointer
	// arrays are the backing arrays that it may have. Each holds a bag of the elements that may lie in it.
	arrays []*cell
	// full is set if its capacity is its length, so that append copies it.
	full  bool
	isNil Value
}

type element struct {
	at *Pointer
	// present is the condition under which it is there; nil for always.
	present Value
}

// NewSlice returns a slice of these elements.
func (m *Machine) NewSlice(values ...Value) Value { return m.newSlice(values, nil, true) }

// Append is append(slice, values...), on a library's behalf.
func (m *Machine) Append(slice Value, pos token.Pos, values ...Value) Value {
	return m.appendCall(&Call{Pos: pos, Args: append([]Value{slice}, values...)})
}

func (m *Machine) newSlice(values []Value, typ types.Type, full bool) *Slice {
	elements := make([]element, len(values))
	for i, v := range values {
		elements[i].at = m.allocate(v, typ)
	}
	return m.sliceOver(elements, full)
}

func (m *Machine) sliceOver(elements []element, full bool) *Slice {
	members := &bag[*Pointer]{items: make([]*Pointer, len(elements))}
	for i, e := range elements {
		members.items[i] = e.at
	}
	return &Slice{elements: elements, arrays: []*cell{m.newCell(members)}, full: full, isNil: Bool(false)}
}

// asSlice returns v as a slice, if its elements are in view, without those that the path rules out.
func (m *Machine) asSlice(v Value) (*Slice, bool) {
	v = m.refine(m.Unbox(v))
	s, ok := v.(*Slice)
	if !ok {
		return &Slice{full: true, isNil: Bool(true)}, NeverSet(v)
	}
	if s.isExact() {
		return s, true
	}
	refined := *s
	refined.elements, refined.absent = nil, slices.Clip(s.absent)
	for _, e := range s.elements {
		holds, known := true, true
		if e.present != nil {
			holds, known = m.decided(e.present)
		}
		if known {
			e.present = nil
		}
		if holds || !known {
			refined.elements = append(refined.elements, e)
		} else {
			refined.absent = append(refined.absent, e.at)
		}
	}
	m.ticks += len(s.elements) / 8
	return &refined, true
}

// isExact reports whether every element is there on every path.
func (s *Slice) isExact() bool {
	for _, e := range s.elements {
		if e.present != nil {
			return false
		}
	}
	return true
}

// Elements returns the elements of a slice that may be there, and whether all surely are. ok is false if they are not in view.
func (m *Machine) Elements(v Value) (values []Value, exact, ok bool) {
	s, ok := m.asSlice(v)
	for _, e := range s.elements {
		values = append(values, m.read(e.at, token.NoPos))
	}
	return values, ok && s.isExact(), ok
}

// Presence returns, for each of the Elements of a slice, the condition under which it is there.
func (m *Machine) Presence(v Value) (conditions []Value) {
	s, _ := m.asSlice(v)
	for _, e := range s.elements {
		conditions = append(conditions, cmp.Or[Value](e.present, Bool(true)))
	}
	return conditions
}

// joinSlices returns nil unless a and b are slices.
func (m *Machine) joinSlices(cond, a, b Value) Value {
	sa, aIsSlice := a.(*Slice)
	sb, bIsSlice := b.(*Slice)
	switch empty := (&Slice{full: true, isNil: Bool(true)}); {
	case aIsSlice && NeverSet(b):
		sb = empty
	case bIsSlice && NeverSet(a):
		sa = empty
	case !aIsSlice || !bIsSlice || len(sa.elements)+len(sb.elements) > 2*maxElements:
		return nil
	}
	shared := 0
	for shared < min(len(sa.elements), len(sb.elements)) && sa.elements[shared] == sb.elements[shared] {
		shared++
	}
	joined := &Slice{elements: slices.Clone(sa.elements[:shared]), absent: sa.absent, arrays: sa.arrays, full: sa.full && sb.full, isNil: m.ifThenElse(cond, sa.isNil, sb.isNil)}
	for _, e := range sa.elements[shared:] {
		joined.elements = append(joined.elements, m.onlyIf(cond, e))
	}
	for _, e := range sb.elements[shared:] {
		joined.elements = append(joined.elements, m.onlyIf(m.Not(cond), e))
	}
	for _, array := range sb.arrays {
		if !slices.Contains(joined.arrays, array) {
			joined.arrays = append(slices.Clip(joined.arrays), array)
		}
	}
	return joined
}

func (m *Machine) onlyIf(cond Value, e element) element {
	if e.present != nil {
		cond = m.And(cond, e.present)
	}
	return element{e.at, cond}
}

// copies returns new variables with the values of some elements.
func (m *Machine) copies(elements []element, pos token.Pos) []element {
	copied := make([]element, len(elements))
	for i, e := range elements {
		copied[i] = element{m.allocate(m.read(e.at, pos), e.at.cell.typ), e.present}
	}
	return copied
}

// appended is append(s, added...), where added are variables of their own.
func (m *Machine) appended(s *Slice, added []element, pos token.Pos) *Slice {
	switch {
	case len(added) == 0:
		return s
	case s.full || len(s.arrays) == 0:
		grown := m.sliceOver(append(m.copies(s.elements, pos), added...), false)
		if !(&Slice{elements: added}).isExact() { // nothing may be added, and then nothing is copied
			m.shareUncertainly(s.elements)
			m.shareUncertainly(grown.elements[:len(s.elements)])
			grown.isNil = m.And(s.isNil, &Unknown{Pos: pos})
		}
		return grown
	}
	// With room to spare, append overwrites what follows in the array, and the result shares the rest. Without, it copies.
	m.shareUncertainly(s.elements)
	for _, array := range s.arrays {
		members := array.value.(*bag[*Pointer])
		if m.overwriteOthers(members, s, pos) {
			// The other slices may now hold the new elements, where they are not followed.
			for _, e := range added {
				m.lose(e.at, pos)
			}
		}
		for _, e := range added {
			members = members.with(e.at)
		}
		m.set(array, members)
	}
	grown := &Slice{elements: slices.Concat(s.elements, added), absent: s.absent, arrays: s.arrays, isNil: Bool(false)}
	if !(&Slice{elements: added}).isExact() {
		grown.isNil = m.And(s.isNil, &Unknown{Pos: pos})
	}
	return grown
}

func (m *Machine) shareUncertainly(elements []element) {
	for _, e := range elements {
		e.at.cell.maybeShared = true
	}
}

// overwriteOthers makes unknown the elements of a backing array that are not those of s.
// It reports whether there are any.
func (m *Machine) overwriteOthers(members *bag[*Pointer], s *Slice, pos token.Pos) (found bool) {
	own := make(map[*Pointer]bool, len(s.elements))
	for _, e := range s.elements {
		own[e.at] = true
	}
	for _, at := range s.absent {
		own[at] = true
	}
	m.ticks += len(members.items) / 8
	for _, at := range members.items {
		if !own[at] {
			m.lose(at, pos)
			found = true
		}
	}
	return found
}

// length returns len(s).
func (m *Machine) length(s *Slice, pos token.Pos) Value {
	certain := 0
	var maybe Value = Zero{}
	add := symbolic.Operator{Name: "+", Type: symbolic.Int64Type}
	for _, e := range s.elements {
		if e.present == nil {
			certain++
		} else {
			maybe = m.Compute(add, pos, maybe, m.join(e.present, Int(1, pos), Zero{}))
		}
	}
	return m.Compute(add, pos, Int(int64(certain), pos), maybe)
}

// maxSearch bounds the work of finding an element among some that may not be there.
const maxSearch = 64

// nth returns the address of element i, nil where there is none, or an Unknown if that cannot be told.
func (m *Machine) nth(elements []element, i int, budget *int) Value {
	for len(elements) > 0 {
		e := elements[0]
		holds, known := true, true
		if e.present != nil {
			holds, known = m.decided(e.present)
		}
		switch {
		case !known:
			if *budget--; *budget < 0 {
				return &Unknown{}
			}
			return m.join(e.present,
				m.supposing(e.present, true, func() Value { return m.nth(elements, i, budget) }),
				m.supposing(e.present, false, func() Value { return m.nth(elements, i, budget) }))
		case holds && i == 0:
			return e.at
		case holds:
			i--
		}
		elements = elements[1:]
	}
	return nil
}
