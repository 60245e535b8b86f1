package interp

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
)

// An exposure is a part of a variable that code which is not read can change at any time.
type exposure struct {
	path []string
	how  *Escape
}

func (c *cell) exposed() []*exposure {
	if c.exposures == nil {
		return nil
	}
	return c.exposures.value.(*bag[*exposure]).items
}

// maxSkippers is how many skipped functions are remembered for one variable. A run that follows those learns of the next.
const maxSkippers = 4

// isCovered reports whether the variable at p has already escaped at least as badly, and with it all that it holds.
func (e *escaper) isCovered(p *Pointer) bool {
	skippers := 0
	for _, old := range p.cell.exposed() {
		if old.how.Kind != e.how.Kind || len(old.path) > len(p.path) || !overlap(old.path, p.path) {
			continue
		}
		alike := old.how.Skipped == e.how.Skipped && old.how.Own == e.how.Own && old.how.hearsSignals() == e.how.hearsSignals()
		if alike || old.how.Own && old.how.Skipped == nil {
			return true
		}
		if old.how.Skipped != nil {
			skippers++
		}
	}
	return skippers >= maxSkippers && e.how.Skipped != nil
}

// havoc allows for the unread code changing the variable at p, which holds held.
func (e *escaper) havoc(p *Pointer, held Value) {
	switch {
	case e.how.ReadOnly:
	case e.how.Briefly:
		e.write(p, e.havocked(held, e.how), token.NoPos)
	default:
		e.expose(p, e.how)
	}
}

func (m *Machine) expose(p *Pointer, how *Escape) {
	c := p.cell
	c.referenced = true
	overtaken := m.noteWrite(p, nil, how.Pos)
	if c.exposures == nil {
		c.exposures = &cell{value: &bag[*exposure]{}, born: c.born}
	}
	m.set(c.exposures, c.exposures.value.(*bag[*exposure]).with(&exposure{p.path, how}))
	for _, read := range overtaken {
		m.distrust(read)
	}
}

// escapeStored lets what has just been stored at p escape, as far as it lies in an exposed part.
func (m *Machine) escapeStored(p *Pointer, exposed *exposure) {
	if len(exposed.path) > len(p.path) {
		p = &Pointer{p.cell, exposed.path}
	}
	m.escaping(exposed.how, func(e *escaper) { e.value(m.peek(p), nil, len(p.path) == 0) })
}

// havocExposed returns v, which was read at p, with an unknown for each exposed part.
func (m *Machine) havocExposed(p *Pointer, v Value) Value {
	for _, exposed := range p.cell.exposed() {
		if overlap(exposed.path, p.path) {
			inner := exposed.path[min(len(p.path), len(exposed.path)):]
			v = m.update(v, inner, func(part Value) Value { return m.havocked(part, exposed.how) })
		}
	}
	return v
}

// havocked returns what a variable that held v may hold once unread code has had it.
func (m *Machine) havocked(v Value, how *Escape) Value {
	if keepsIdentity(v, how) {
		return v
	}
	u := &Unknown{Kind: how.Kind, Pos: how.Pos, Prior: v, Unshared: how.Briefly, Decoded: how.Decodes && how.Kind == symbolic.FromConfig}
	old, wasUnknown := v.(*Unknown)
	if wasUnknown && (old.Kind == how.Kind || how.Kind == 0) {
		// One unknown is enough, however often the variable has escaped.
		u.Kind, u.Pos, u.From, u.Name, u.Prior, u.Inputs, u.Missed = old.Kind, old.Pos, old.From, old.Name, old.Prior, old.Inputs, old.Missed
		if u.isElement = old.isElement; old.isSymbol {
			u.Prior = old
		}
	}
	switch staysUnknown := wasUnknown && old.First() == nil; {
	case how.Skipped == nil && !how.Briefly:
		u.Missed = Missed{} // following more would not make it known
	case how.Skipped != nil && !staysUnknown && !slices.Contains(u.ExposedTo, how.Skipped):
		u.ExposedTo = append(slices.Clip(u.ExposedTo), how.Skipped)
	}
	return u
}

// keepsIdentity reports whether v is taken to stay in its variable. Nobody swaps
// a manager or a flag set, and a library swaps no function or context either.
func keepsIdentity(v Value, how *Escape) bool {
	switch v := v.(type) {
	case *Object:
		return v.Event == nil || !how.Own
	case *Func:
		return !how.Own
	}
	return false
}

// isWriteOnce reports whether p is in a field that keeps the value of its literal, whoever gets hold of the struct:
//
//	c := &controller{lease: time.Minute} // nothing in the package stores to a field called lease
//	go c.reconcile()                     // so this need not be read
//
// The search has a cost, so it is made only for the plain values that a lead reads.
func (m *Machine) isWriteOnce(p *Pointer) bool {
	c := p.cell
	if !c.keepsFields || len(p.path) == 0 || token.IsExported(p.path[0]) || c.born < m.generalSince || len(c.watchers) > 0 || !m.frame.isNearLead() {
		return false
	}
	held := m.peek(p)
	shape, isStruct := underlying(c.typ).(*types.Struct)
	if _, unknown := held.(*Unknown); unknown || !isPlain(held) || !isStruct || m.IsLibraryType(c.typ) {
		return false
	}
	for _, exposed := range c.exposed() {
		if exposed.how.Unsafe {
			return false
		}
	}
	for field := range shape.Fields() {
		if field.Name() == p.path[0] {
			home := m.root.Program.DeclAt(field.Pos())
			return home != nil && m.index.IsWriteOnce(m.root, home.File.Pkg, field)
		}
	}
	return false
}
