package interp

import (
	"go/ast"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/symbolic"
)

// These say through how many functions the search for what can change a variable goes: at first, and once a lesson asks for it.
const fewCallers, manyCallers = 6, 24

// watch allows for the code that can change a new variable.
func (m *Machine) watch(v *variable) {
	// Of a library's value nothing is claimed that a store could make untrue.
	if isLibraryValue(v.cell.value) {
		m.permanently(func() { m.lose(&Pointer{cell: v.cell}, v.decl.Syntax().Pos()) })
		return
	}
	// Finding all that can change a variable is costly, and most never reach a setting.
	spec, name := v.decl.Syntax(), reach.Name{Decl: v.decl, Name: v.cell.holder.Name}
	switch {
	case m.lessons.followed[spec]:
		v.touchers = m.index.Touchers(m.root, name, manyCallers)
	case m.host.Watches(v.decl):
		v.touchers = m.index.Touchers(m.root, name, fewCallers)
	case !reach.HoldsReferences(v.cell.typ): // it is mostly a constant in all but name
		v.touchers = m.index.Touchers(m.root, name, 0)
	}
	if !m.lessons.followed[spec] && (v.touchers == nil || v.touchers.Unbounded || m.needsInitializers(v) > fewCallers) {
		m.permanently(func() { m.Escape(&Pointer{cell: v.cell}, &Escape{Own: true, Pos: spec.Pos(), Skipped: spec}) })
		return
	}
	m.permanently(func() {
		if !m.wholeProgram {
			m.exposeToCallers = append(m.exposeToCallers, v)
		}
		if m.started {
			m.allowForCallers()
		}
		if len(v.touchers.ByDecl) == 0 {
			return
		}
		for _, decl := range v.touchers.Initializers {
			if !m.initialized[decl] && !m.runEagerly(decl) {
				m.touch(v, v.touchers.Any, &Escape{Own: true})
			}
		}
		m.watched = append(m.watched, v)
		for _, code := range m.unread {
			m.touchFrom(v, code)
		}
	})
}

// needsInitializers counts the parts of package initialisation that can change a variable, and are not yet run in good time.
func (m *Machine) needsInitializers(v *variable) (n int) {
	for _, decl := range v.touchers.Initializers {
		if !m.lessons.eager[decl] {
			n++
		}
	}
	return n
}

// isLibraryValue reports whether v is a library's result, or points to something of which nothing is known.
func isLibraryValue(v Value) bool {
	switch v := v.(type) {
	case *Unknown:
		return !v.isSymbol && !v.NonNil
	case *Pointer:
		return isExposed(v) || v.cell.typ != nil && isOpaque(v.cell.typ)
	}
	return false
}

// permanently runs something whose effects no branch undoes, because it concerns a variable that was always there.
func (m *Machine) permanently(run func()) {
	trail, stopped := m.trail, m.stopped
	guards, facts, learned, departures := m.guards, m.facts, m.learned, m.departures
	m.trail, m.stopped, m.guards, m.facts, m.learned, m.departures = nil, false, nil, map[Value]bool{}, nil, nil
	latest := m.latest
	run()
	m.latest = latest
	m.trail, m.stopped, m.guards, m.facts, m.learned, m.departures = trail, stopped, guards, facts, learned, departures
}

// allowForCallers allows for what may have run before an entry point other than func main.
func (m *Machine) allowForCallers() {
	for len(m.exposeToCallers) > 0 {
		v := m.exposeToCallers[0]
		m.exposeToCallers = m.exposeToCallers[1:]
		how := &Escape{Own: true, Caller: true, Kind: symbolic.FromCaller, Pos: v.decl.Syntax().Pos()}
		if !m.root.IsMain() && ast.IsExported(v.cell.holder.Name) {
			m.touch(v, reach.Touch{Writes: true}, how)
		}
		for _, touch := range v.touchers.Callable() {
			m.touch(v, touch, how)
		}
	}
}

// noteUnread allows for a function of own source being run by code that is not read.
func (m *Machine) noteUnread(decl *program.Decl, literal *ast.FuncLit, how *Escape) {
	code := unreadCode{unreadKey{decl, literal}, &Escape{Own: true, Pos: how.Pos, Skipped: how.Skipped}}
	if !m.wasUnread[code.unreadKey] {
		m.wasUnread[code.unreadKey], m.unread = true, append(m.unread, code)
	}
	// A variable that it touches may hold values with methods, which may touch others. Those wait their turn.
	if m.queued != nil {
		if !m.queued[code.unreadKey] {
			m.queued[code.unreadKey], m.queue = true, append(m.queue, code)
		}
		return
	}
	m.queue, m.queued = []unreadCode{code}, map[unreadKey]bool{code.unreadKey: true}
	for i := 0; i < len(m.queue); i++ {
		m.ticks += len(m.watched) / 16
		for _, v := range m.watched {
			m.touchFrom(v, m.queue[i])
		}
	}
	m.queue, m.queued = nil, nil
}

type unreadCode struct {
	unreadKey
	how *Escape
}

type unreadKey struct {
	decl *program.Decl
	// literal is nil for the whole declaration.
	literal *ast.FuncLit
}

func (m *Machine) touchFrom(v *variable, code unreadCode) {
	if v.touchers.Unbounded {
		m.touch(v, v.touchers.Any, code.how)
		return
	}
	for _, touch := range v.touchers.ByDecl[code.decl] {
		if code.literal == nil || program.Holds(code.literal, touch.Pos) {
			m.touch(v, touch, code.how)
		}
	}
}

func (m *Machine) touch(v *variable, touch reach.Touch, how *Escape) {
	p := &Pointer{v.cell, touch.Path}
	if touch.Writes {
		m.Escape(p, how)
	} else {
		m.escaping(how, func(e *escaper) { e.value(m.peek(p), nil, false) })
	}
}
