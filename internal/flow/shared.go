package flow

import (
	"go/token"
	"slices"
)

// A sharedRead is a read by a thread that is run when it starts, but may really run later.
type sharedRead struct {
	thread *Thread
	path   []string
	// overtaken is set once another thread stores to the variable.
	overtaken bool
	pos       token.Pos
}

// watch returns v, which the current thread has read at p, as a value that a later store can overtake.
func (m *Machine) watch(p *pointer, v Value, pos token.Pos) Value {
	i := slices.IndexFunc(p.cell.reads, func(read *sharedRead) bool { return read.thread == m.thread.late && slices.Equal(read.path, p.path) })
	if i < 0 {
		i, p.cell.reads = len(p.cell.reads), append(p.cell.reads, &sharedRead{thread: m.thread.late, path: p.path, pos: pos})
	}
	return m.markGlobal(v, source{read: p.cell.reads[i]}, nil)
}

func (m *Machine) overtake(p *pointer, v Value) {
	for _, read := range p.cell.reads {
		common := min(len(read.path), len(p.path))
		if !m.thread.Within(read.thread) && slices.Equal(read.path[:common], p.path[:common]) && !same(v, m.peek(p)) {
			read.overtaken = true
			m.use(v, false)
		}
	}
}
