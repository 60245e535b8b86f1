package interp

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/trace"
)

// A cell is a variable.
type cell struct {
	value Value
	// born is the clock when it was made; 0 for a package variable.
	born int
	// object is the variable of the source that it is an instance of, if any.
	object types.Object
	// typ is nil if it is not known.
	typ    types.Type
	holder Holder

	// exposures, if not nil, holds a bag of the parts that unread code can change.
	exposures *cell
	readers   []*reader
	watchers  []watcher
	// guard, if not nil, is told when the cell would escape, and keeps it from doing so.
	guard func(*Escape)
	// library is set on a library's variable, through which that library gets whatever is stored.
	library *Symbol
	// initializers are the stores to it during package initialisation.
	initializers []initialWrite

	// referenced is set once something but its name can reach it; dead, once nothing can.
	referenced, dead bool
	// maybeShared is set on an element that two slices may or may not have in common.
	maybeShared bool
	// keepsFields is set on the variable of a &T{…}. Having no name, it can be overwritten only through a pointer; see isWriteOnce.
	keepsFields bool
	// dirty is set once the entry point has stored to it.
	dirty bool
	// stamp marks it as seen during one pass over the trail.
	stamp int
}

// A Holder is what the source calls a variable or, if that has no name, the first thing that points to it.
type Holder struct {
	Name    string
	IsField bool
	// Decl is set for a package variable.
	Decl *program.Decl
}

type watcher struct {
	path []string
	read func(Value, token.Pos) Value
}

// memory keeps a trail of stores, so that a branch can be undone.
type memory struct {
	trail []change
	// clock counts the junctions. A cell is older than one if it was born before the junction's id.
	clock  int
	stamps int
	// generalSince is the clock at which the general run of a function began, or 0 outside one.
	generalSince int
}

type change struct {
	cell  *cell
	value Value
}

func (m *Machine) newCell(v Value) *cell {
	c := &cell{value: v, born: m.clock}
	if m.initializing != nil {
		m.initializing.cells = append(m.initializing.cells, c)
	}
	return c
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

// changesSince returns each live cell that has changed since the trail was mark long, with its value then.
func (m *Machine) changesSince(mark int) []change {
	var changed []change
	m.stamps++
	m.ticks += (len(m.trail) - mark) / 16
	for _, old := range m.trail[mark:] {
		if !old.cell.dead && old.cell.stamp != m.stamps {
			old.cell.stamp = m.stamps
			changed = append(changed, old)
		}
	}
	return changed
}

// PointerTo returns the address of a new variable that holds v.
func (m *Machine) PointerTo(v Value) *Pointer { return m.allocate(v, nil) }

func (m *Machine) allocate(v Value, typ types.Type) *Pointer {
	c := m.newCell(v)
	c.typ = typ
	return &Pointer{cell: c}
}

func (p *Pointer) child(name string) *Pointer {
	return &Pointer{cell: p.cell, path: append(slices.Clip(p.path), name)}
}

// An Address is a pointer in a form that can be compared, and be the key of a map.
type Address struct {
	cell *cell
	path string
}

// Address returns what is equal for two pointers to one place.
func (p *Pointer) Address() Address { return Address{p.cell, strings.Join(p.path, ".")} }

// overlap reports whether one path is a prefix of the other.
func overlap(a, b []string) bool {
	shared := min(len(a), len(b))
	return slices.Equal(a[:shared], b[:shared])
}

// peek returns what is stored at p, whoever else may change it.
func (m *Machine) peek(p *Pointer) Value {
	v := m.refine(p.cell.value)
	for _, name := range p.path {
		v = m.refine(m.field(v, name))
	}
	return v
}

// load returns what the program reads at pos through an address: a pointer, or a choice among pointers.
func (m *Machine) load(address Value, pos token.Pos) Value {
	if p, ok := address.(*Pointer); ok {
		return m.read(p, pos)
	}
	return m.each(address, func(alternative Value) Value {
		if p, ok := alternative.(*Pointer); ok {
			return m.read(p, pos)
		}
		return m.load(m.deref(alternative), pos)
	})
}

func (m *Machine) read(p *Pointer, pos token.Pos) Value {
	mayRace := m.thread.Kind != trace.MainThread || m.initializing != nil
	if (mayRace || p.cell.exposures != nil) && m.isWriteOnce(p) {
		return m.peek(p)
	}
	if mayRace {
		m.noteRead(p, pos)
	}
	v := m.peek(p)
	for _, w := range p.cell.watchers {
		if len(w.path) >= len(p.path) && overlap(w.path, p.path) {
			v = m.update(v, w.path[len(p.path):], func(part Value) Value { return w.read(part, pos) })
		}
	}
	if p.cell.exposures != nil {
		v = m.havocExposed(p, v)
	}
	if p.cell.born < m.generalSince {
		v = m.havocked(v, &Escape{Pos: pos})
	}
	return v
}

// store writes v through an address. at is where the source does so.
func (m *Machine) store(address, v Value, at token.Pos) {
	if p, ok := address.(*Pointer); ok {
		m.write(p, v, at)
		return
	}
	m.Split(address, at, func(alternative Value) Value {
		if p, ok := alternative.(*Pointer); ok {
			m.write(p, v, at)
		} else {
			m.store(m.deref(alternative), v, at)
		}
		return nil
	})
}

func (m *Machine) write(p *Pointer, v Value, at token.Pos) {
	if p.cell.maybeShared {
		v = m.uncertain(at, v, m.peek(p))
	}
	overtaken := m.noteWrite(p, v, at)
	m.set(p.cell, m.with(p.cell.value, p.path, v, at))
	for _, exposed := range p.cell.exposed() {
		if overlap(exposed.path, p.path) {
			m.escapeStored(p, exposed)
		}
	}
	if p.cell.library != nil {
		m.Escape(v, &Escape{Via: *p.cell.library, Pos: at})
	}
	for _, read := range overtaken {
		m.distrust(read)
	}
}

// uncertain returns a value that may be either of two, or something else, and lets both escape.
func (m *Machine) uncertain(pos token.Pos, a, b Value) Value {
	if same(a, b) {
		return a
	}
	m.lose(a, pos)
	m.lose(b, pos)
	return &Unknown{Pos: pos, Prior: m.join(&Unknown{Pos: pos}, a, b)}
}

// deref returns the address that a pointer value holds. Paths on which it is nil panic, and are left out.
func (m *Machine) deref(v Value) Value {
	if p, ok := v.(*Pointer); ok {
		return p
	}
	address := m.eachOrNil(v, func(alternative Value) Value {
		switch alternative := alternative.(type) {
		case *Pointer:
			return alternative
		case *Box:
			return m.deref(alternative.Value)
		case *Object:
			if alternative.fields == nil {
				alternative.fields = &cell{value: &Unknown{Pos: alternative.Pos, From: alternative.Type}}
			}
			return &Pointer{cell: alternative.fields}
		case *Unknown:
			return m.pointee(alternative)
		}
		return nil
	})
	if address == nil {
		return m.pointee(&Unknown{})
	}
	return address
}

// pointee returns the address that an unknown pointer holds, the same one each time.
func (m *Machine) pointee(u *Unknown) Value {
	if u.target == nil {
		content := &Unknown{Kind: u.Kind, Pos: u.Pos, From: u.From, Name: u.Name, Inputs: u.Inputs, Missed: u.Missed, Unshared: u.Unshared}
		content.Decoded, content.Fields, content.isElement = u.Decoded, u.Fields, u.isElement
		u.target = &cell{value: content}
		if !u.Unshared {
			how := &Escape{Own: true, Kind: u.Kind, Pos: u.Pos, Skipped: SkippedFor(u)}
			u.target.exposures = &cell{value: &bag[*exposure]{[]*exposure{{how: how}}}}
		}
	}
	own := &Pointer{cell: u.target}
	if u.Prior == nil {
		return own
	}
	// What it pointed to before is exposed, so going there claims nothing, and keeps the origins in view.
	return m.each(u.Prior, func(prior Value) Value {
		if NeverSet(prior) {
			return own
		}
		address := m.deref(prior)
		for _, alternative := range Alternatives(address) {
			if p, ok := alternative.(*Pointer); ok {
				p.cell.keepsFields = false // it now stands for other variables too
			}
		}
		return address
	})
}
