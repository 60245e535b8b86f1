package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/legacy/program"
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
	return m.markProvisional(v, source{read: p.cell.reads[i]}, nil)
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

// A source is a variable that others can change: a package variable, or one that a thread shares.
type source struct {
	decl *program.Decl
	read *sharedRead
}

type provisionalKey struct {
	source
	path  string
	value Value
}

// markProvisional notes in the plain values of v where they were read from.
func (m *Machine) markProvisional(v Value, from source, base []string) Value {
	return m.mapLeaves(v, base, func(leaf Value, path []string) Value {
		if from.decl != nil {
			m.adoptPointees(leaf, from.decl, path)
		}
		key := provisionalKey{from, strings.Join(path, "."), leaf}
		switch leaf.(type) {
		case *Zero:
			key.value = nil
		case *provisional:
			if from.read == nil {
				return leaf
			}
		case *Const, *Op, *Choice:
			if isReference(leaf) {
				return leaf
			}
		default:
			return leaf
		}
		if m.wrapped[key] == nil {
			m.wrapped[key] = &provisional{source: from, path: path, value: leaf}
		}
		return m.wrapped[key]
	})
}

// settled returns the value of g, or an unknown if code that was not run, or another thread, may change it.
func (m *Machine) settled(g *provisional) Value {
	if g.settled != nil {
		return g.settled
	}
	v := g.value
	switch {
	case g.read != nil:
		if g.read.overtaken {
			v = &Unknown{Pos: g.read.pos, prior: g.value}
		}
	case m.exposed(g.decl):
		v = &Unknown{Kind: FromCaller, Pos: g.decl.Node.Pos(), prior: g.value}
	case slices.ContainsFunc(m.unreadMentions(g.decl, g.path), func(use mention) bool { return use.writes || len(use.path) < len(g.path) }):
		v = &Unknown{Pos: g.decl.Node.Pos(), prior: g.value}
	}
	if m.finished {
		g.settled = v
	}
	return v
}

// IsPackageVariable reports whether v is the value of a whole package variable, which the linker can set.
func IsPackageVariable(v Value) bool {
	g, ok := v.(*provisional)
	return ok && (g.decl != nil && len(g.path) == 0 || IsPackageVariable(g.value))
}
