package interp

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/trace"
)

// A reader is a thread's read of a shared variable. The thread may really run after a later store.
type reader struct {
	thread *thread
	path   []string
	pos    token.Pos
}

// A readPlace names a read from one run to the next. In p.f, the reads of p and of its field have one position, and differ in depth.
type readPlace struct {
	pos   token.Pos
	depth int
}

// noteRead notes that a thread, or the lazy initialisation of a package variable, reads at p.
func (m *Machine) noteRead(p *Pointer, pos token.Pos) {
	t := m.thread
	if m.initializing != nil {
		m.noteInitialRead(p, pos)
	}
	if p.cell.born >= t.born || t.regions[0].seen[p.Address()] {
		return
	}
	if t.leads && (m.lessons.racy[readPlace{pos, len(p.path)}] || m.lessons.Last) {
		m.lose(p, pos)
		return
	}
	for _, old := range p.cell.readers {
		if old.thread == t && slices.Equal(old.path, p.path) && (!t.leads || old.pos == pos) {
			return
		}
	}
	p.cell.readers = append(p.cell.readers, &reader{t, p.path, pos})
}

// noteWrite notes a store of v at p, or its exposure if v is nil. It returns the reads by other threads that this overtakes.
func (m *Machine) noteWrite(p *Pointer, v Value, pos token.Pos) (overtaken []*reader) {
	c := p.cell
	if v != nil {
		m.stores++
		if c.born == 0 {
			m.noteInitialWrite(p, pos)
		}
		for _, r := range m.thread.regions {
			if c.born < r.born && !r.seen[p.Address()] {
				r.seen[p.Address()], r.writes = true, append(r.writes, p)
			}
		}
	}
	if len(c.readers) == 0 || v != nil && same(v, m.peek(p)) || isExposed(p) {
		return nil
	}
	var turns trace.Turns
	for _, read := range c.readers {
		if !overlap(read.path, p.path) || read.thread.distrusted {
			continue
		}
		if m.thread.Within(read.thread.Thread) {
			read.thread.rereads = read.thread.rereads || v != nil
			continue
		}
		if turns == nil {
			turns = m.Path().Turns()
		}
		hasEnded := read.thread.Synchronous && !isDeferred(read.thread.Thread)
		if !turns.Excludes(read.thread.Path) && !read.thread.Path.IsSuperseded() && !hasEnded {
			overtaken = append(overtaken, read)
		}
	}
	return overtaken
}

// isDeferred reports whether a thread is, or is waited for by, a call that a loop defers.
func isDeferred(t *trace.Thread) bool {
	for ; t != nil; t = t.Parent {
		if t.Deferred {
			return true
		}
	}
	return false
}

func isExposed(p *Pointer) bool {
	for _, exposed := range p.cell.exposed() {
		if len(exposed.path) <= len(p.path) && overlap(exposed.path, p.path) {
			return true
		}
	}
	return false
}

// distrust allows for a thread having read something other than it did when it was run.
func (m *Machine) distrust(read *reader) {
	t := read.thread
	if t.leads {
		if at := (readPlace{read.pos, len(read.path)}); !m.lessons.racy[at] {
			m.lessons.racy[at], m.lessons.Unsound = true, true
		}
		return
	}
	if t.distrusted {
		return
	}
	t.distrusted = true
	for _, alternative := range Alternatives(m.Unbox(t.fn)) {
		if fn, ok := alternative.(*Func); ok && fn.decl != nil {
			how := &Escape{Own: true, Pos: read.pos}
			m.assumeRun(fn, how)
			m.Escape(&tuple{t.args}, how)
		}
	}
}
