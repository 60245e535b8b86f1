package flow

import "slices"

// A junction is a point where paths meet: the end of a branch, a loop or a function.
type junction struct {
	mark     int
	clock    int
	path     *Guard
	arrivals []arrival
	// blurs is set where the code before may have run any number of times, or at any time.
	blurs bool
	// exclusive is set if no two arrivals share any of the way, as with the arms of a branch.
	exclusive bool
}

// An arrival is the state in which one path came to a junction.
type arrival struct {
	cond    Value // tells it from the later arrivals
	clock   int
	changed []change
	result  Value
}

func (m *Machine) junction() *junction {
	return &junction{mark: len(m.trail), clock: m.clock, path: m.path}
}

// arrive ends the current path at j.
func (m *Machine) arrive(j *junction, result Value) {
	a := arrival{cond: Bool(true), clock: m.clock, result: result}
	for _, guard := range m.path.since(j.path) {
		switch {
		case guard.Residual: // the earlier arrivals have taken the other arm
		case guard.Holds:
			a.cond = m.And(a.cond, guard.Cond)
		default:
			a.cond = m.And(a.cond, m.Not(guard.Cond))
		}
	}
	for _, old := range m.trail[j.mark:] {
		a.changed = append(a.changed, change{old.cell, old.cell.value})
	}
	m.ticks += len(a.changed) / 8
	j.arrivals = append(j.arrivals, a)
	m.thread.stopped = true
}

// rewind returns to the state in which j was made.
func (m *Machine) rewind(j *junction) {
	m.undo(j.mark)
	m.path = j.path
	m.thread.stopped = false
}

// merge goes on from j in the joined state of its arrivals, and returns their joined result.
func (m *Machine) merge(j *junction) Value {
	if len(j.arrivals) == 0 {
		m.path, m.thread.stopped = j.path, true
		return nil
	}
	m.rewind(j)
	if len(j.arrivals) == 1 {
		for _, c := range j.arrivals[0].changed {
			m.set(c.cell, c.value)
		}
		return j.arrivals[0].result
	}
	var cells []*cell
	values := map[*cell][]Value{}
	for i, a := range j.arrivals {
		for _, c := range a.changed {
			if values[c.cell] == nil {
				values[c.cell] = make([]Value, len(j.arrivals))
				cells = append(cells, c.cell)
			}
			values[c.cell][i] = c.value
		}
	}
	for _, c := range cells {
		var joined Value
		for i, a := range slices.Backward(j.arrivals) {
			v := values[c][i]
			if v == nil && (c.born <= j.clock || !j.exclusive && c.born <= a.clock) {
				v = c.value
			}
			joined = m.join(a.cond, v, joined, j.blurs && c.born <= j.clock)
		}
		m.set(c, joined)
	}
	var result Value
	for _, a := range slices.Backward(j.arrivals) {
		result = m.join(a.cond, a.result, result, false)
	}
	return result
}

// Choose returns a value that is then where cond holds and otherwise where it does not.
func (m *Machine) Choose(cond, then, otherwise Value) Value {
	if holds, known := constantTruth(cond); known {
		if holds {
			return then
		}
		return otherwise
	}
	return m.join(cond, then, otherwise, false)
}

// join is Choose for values that may be missing. With blur, two different
// scalars make an unknown, which remembers them.
func (m *Machine) join(cond, a, b Value, blur bool) Value {
	switch {
	case a == nil:
		return b
	case b == nil, same(a, b):
		return a
	}
	m.tick()
	switch a := a.(type) {
	case *history:
		return a.union(b.(*history))
	case *tuple:
		if b, ok := b.(*tuple); ok && len(a.items) == len(b.items) {
			items := make([]Value, len(a.items))
			for i := range items {
				items[i] = m.join(cond, a.items[i], b.items[i], blur)
			}
			return &tuple{items}
		}
	}
	if joined := m.joinStructs(cond, a, b, blur); joined != nil {
		return joined
	}
	if inner, ok := a.(*Choice); ok && inner.Cond == cond {
		a = inner.Then
	}
	if inner, ok := b.(*Choice); ok && inner.Cond == cond {
		b = inner.Else
	}
	choice := &Choice{Cond: cond, Then: a, Else: b, size: size(a) + size(b) + 1}
	switch {
	case choice.size > maxChoice:
		return &Unknown{inputs: []Value{choice}}
	case blur && !isReference(a) && !isReference(b):
		return &Unknown{prior: choice}
	}
	return choice
}

// joinStructs joins field by field. It returns nil unless a and b are structs of one type.
func (m *Machine) joinStructs(cond, a, b Value, blur bool) Value {
	sa, aIsStruct := a.(*Struct)
	sb, bIsStruct := b.(*Struct)
	switch {
	case aIsStruct && bIsStruct:
	case aIsStruct && m.standsForStruct(b, sa):
		sb = &Struct{typ: sa.typ, rest: b}
	case bIsStruct && m.standsForStruct(a, sb):
		sa = &Struct{typ: sb.typ, rest: a}
	default:
		return nil
	}
	if sa.typ != sb.typ {
		if ta, tb := m.resolve(sa.typ), m.resolve(sb.typ); ta.decl != tb.decl || ta.lib != tb.lib {
			return nil
		}
	}
	joined := &Struct{typ: sa.typ, rest: m.join(cond, sa.rest, sb.rest, blur), size: 1}
	if sa.Literal == sb.Literal {
		joined.Literal = sa.Literal
	}
	for i, field := range slices.Concat(sa.fields, sb.fields) {
		if i >= len(sa.fields) && sa.index(field.Name) >= 0 {
			continue
		}
		field.Value = m.join(cond, m.field(sa, field.Name), m.field(sb, field.Name), blur)
		joined.fields = append(joined.fields, field)
		joined.size += size(field.Value)
	}
	return joined
}

// standsForStruct reports whether v is another value of the type of s.
func (m *Machine) standsForStruct(v Value, s *Struct) bool {
	switch v.(type) {
	case *Zero, *Unknown, *provisional:
		return v == s.rest || m.isStruct(typeOf(v))
	}
	return false
}

func same(a, b Value) bool {
	switch a := a.(type) {
	case *Zero:
		_, zero := b.(*Zero)
		return zero
	case *Const:
		b, ok := b.(*Const)
		return ok && a.Default == b.Default && a.Equal(b.Scalar)
	case *pointer:
		b, ok := b.(*pointer)
		return ok && a.cell == b.cell && slices.Equal(a.path, b.path)
	}
	return a == b
}

// isReference reports whether v may be something that has an identity, and is not mere data.
func isReference(v Value) bool {
	return slices.ContainsFunc(Alternatives(v), func(v Value) bool {
		switch v := v.(type) {
		case *pointer, *Func, *Struct, *list:
			return true
		case *Unknown:
			return v.nonNil || v.event != nil
		}
		return false
	})
}
