package interp

import "go/token"

// Choose returns a value that is then where cond holds and otherwise where it does not.
func (m *Machine) Choose(cond, then, otherwise Value) Value {
	if holds, known := m.decided(cond); known && holds {
		return then
	} else if known {
		return otherwise
	}
	return m.join(cond, then, otherwise)
}

// each applies a function without effects to each alternative of v, and joins the results.
func (m *Machine) each(v Value, apply func(Value) Value) Value {
	if result := m.eachOrNil(v, apply); result != nil {
		return result
	}
	return &Unknown{}
}

// eachOrNil is each for a function that returns nil where the program would panic.
func (m *Machine) eachOrNil(v Value, apply func(Value) Value) Value {
	m.tick()
	v = m.refine(v)
	choice, ok := v.(*Choice)
	if !ok {
		return apply(v)
	}
	then := m.supposing(choice.Cond, true, func() Value { return m.eachOrNil(choice.Then, apply) })
	otherwise := m.supposing(choice.Cond, false, func() Value { return m.eachOrNil(choice.Else, apply) })
	return m.join(choice.Cond, then, otherwise)
}

// join is Choose for values that may be missing, on a path that does not need them.
func (m *Machine) join(cond, a, b Value) Value {
	switch {
	case a == nil:
		return b
	case b == nil, same(a, b):
		return a
	}
	m.tick()
	if joined := m.joinParts(cond, a, b); joined != nil {
		return joined
	}
	if inner, ok := a.(*Choice); ok && inner.Cond == cond {
		return m.join(cond, inner.Then, b)
	}
	if inner, ok := b.(*Choice); ok && inner.Cond == cond {
		return m.join(cond, a, inner.Else)
	} else if ok && same(a, inner.Then) {
		// This keeps the many error returns of a function to one alternative.
		return m.join(m.Or(cond, inner.Cond), a, inner.Else)
	}
	if inner, ok := a.(*Choice); ok && same(inner.Else, b) {
		return m.join(m.And(cond, inner.Cond), inner.Then, b)
	}
	choice := &Choice{Cond: cond, Then: a, Else: b, leaves: leaves(a) + leaves(b)}
	if choice.leaves > maxChoices {
		m.lost = append(m.lost, choice)
		return Derived(token.NoPos, choice)
	}
	return choice
}

// joinParts joins two composite values part by part. It returns nil for any others.
func (m *Machine) joinParts(cond, a, b Value) Value {
	if set, ok := a.(uniter); ok {
		return set.unite(b)
	}
	if sa, sb, ok := asStructs(a, b); ok {
		return m.zip(sa, sb, func(_ string, x, y Value) Value { return m.join(cond, x, y) })
	}
	if joined := m.joinSlices(cond, a, b); joined != nil {
		return joined
	}
	results, ok := a.(*tuple)
	if !ok {
		if results, ok = b.(*tuple); !ok {
			return nil
		}
	}
	items := make([]Value, len(results.items))
	for i := range items {
		items[i] = m.join(cond, m.Result(a, i), m.Result(b, i))
	}
	return &tuple{items}
}

// leaves counts the alternatives of v, those behind an unknown included. They
// are often shared, so without a bound on this, a walk over them could double with each merge.
func leaves(v Value) int {
	switch v := v.(type) {
	case *Choice:
		return v.leaves
	case *Unknown:
		if v.Prior != nil {
			return 1 + leaves(v.Prior)
		}
	}
	return 1
}

// Result returns one of the results of a call.
func (m *Machine) Result(v Value, i int) Value {
	switch v := v.(type) {
	case *tuple:
		if i < len(v.items) {
			return v.items[i]
		}
	case *Choice:
		if i > 0 {
			return m.join(v.Cond, m.Result(v.Then, i), m.Result(v.Else, i))
		}
	case *Unknown:
		if i > 0 {
			return &Unknown{Pos: v.Pos, From: v.From, Inputs: v.Inputs, Missed: v.Missed}
		}
	}
	if _, several := v.(*tuple); several || i > 0 {
		return &Unknown{}
	}
	return v
}
