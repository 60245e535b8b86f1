package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// packageVariables are made when they are first used, because a program has thousands and an election needs few.
type packageVariables struct {
	variables map[types.Object]*variable
	made      []*Pointer
	// watched holds those that some code can change.
	watched     []*variable
	initialized map[*program.Decl]bool
	// initializing is the innermost initialisation under way, or nil.
	initializing *initialization
	// unread lists the own functions that code which was not read may have run so far.
	unread    []unreadCode
	wasUnread map[unreadKey]bool
	// queue holds those whose touches are being allowed for, and queued is nil at any other time.
	queue  []unreadCode
	queued map[unreadKey]bool
	// exposeToCallers holds the variables that allowForCallers has yet to see to.
	exposeToCallers []*variable
	// wholeProgram is set if the entry point is func main, and started once package initialisation is over.
	wholeProgram, started bool
}

type variable struct {
	cell     *cell
	decl     *program.Decl
	touchers *reach.Touchers
}

// An initialization is the evaluation of one line of package variables, or the run of an init function.
type initialization struct {
	decl *program.Decl
	// late is set if the entry point has started, so that it only pretends to come before.
	late  bool
	cells []*cell
}

// packageVariable returns the address of a package variable of own source.
func (m *Machine) packageVariable(object types.Object, decl *program.Decl) *Pointer {
	if m.variables[object] == nil {
		m.initializeVariables(decl)
	}
	if v := m.variables[object]; v != nil {
		return &Pointer{cell: v.cell}
	}
	return m.PointerTo(&Unknown{Pos: object.Pos()}) // it is declared twice
}

// initializeVariables makes all the variables of one line, which may be the results of one call.
func (m *Machine) initializeVariables(decl *program.Decl) {
	if m.initialized[decl] {
		return
	}
	spec, pkg := decl.Syntax().(*ast.ValueSpec), decl.File.Pkg
	made := make([]*variable, len(spec.Names))
	for i, name := range spec.Names {
		made[i] = &variable{cell: &cell{value: &Unknown{Pos: name.Pos()}, holder: Holder{Name: name.Name, Decl: decl}, referenced: true}, decl: decl}
		if object := pkg.Object(name.Name); object != nil && pkg.Lookup(name.Name) == decl {
			made[i].cell.typ, m.variables[object] = m.resolve(object.Type()), made[i]
		}
	}
	m.initialize(decl, func() {
		m.function(decl, spec).paths = []*trace.Guard{nil}
		m.frame = &frame{decl: decl, info: decl.Info(), stack: m.frame.stack, depth: m.frame.depth + 1, locals: map[types.Object]*cell{}}
		if m.frame.depth >= MaxDepth {
			m.TooDeep = true
			return
		}
		for i, v := range m.initialValues(spec, func(name *ast.Ident) types.Object { return pkg.Object(name.Name) }) {
			c := made[i].cell
			if _, constant := Constant(v); constant && c.typ == types.Typ[types.String] {
				v = &Op{Operator: symbolic.Operator{Name: symbolic.Linked}, Args: []Value{v}, Pos: spec.Pos()}
			}
			c.value = v
			nameTarget(v, c.holder)
		}
	})
	for _, v := range made {
		if v.cell.holder.Name != "_" {
			m.made = append(m.made, &Pointer{cell: v.cell})
			m.watch(v)
		}
	}
}

// initialize runs a part of package initialisation as if that had happened before the entry point: on no path, and for good.
func (m *Machine) initialize(decl *program.Decl, run func()) {
	m.initialized[decl] = true
	outer := *m
	this := &initialization{decl: decl, late: m.started}
	m.initializing, m.trail, m.stopped = this, nil, false
	m.guards, m.facts, m.learned, m.departures = nil, map[Value]bool{}, nil, nil
	m.thread = &thread{Thread: m.mainThread(), history: m.newCell(&bag[*trace.Step]{}), base: m.frame}
	m.latest = []*trace.Step{m.thread.Start} // it really runs before the entry point
	leave := m.enter(leading)
	run()
	leave()
	m.latest = outer.latest
	for _, c := range this.cells {
		if c.born = 0; c.exposures != nil {
			c.exposures.born = 0
		}
	}
	m.initializing, m.trail, m.stopped, m.frame, m.thread, m.work = outer.initializing, outer.trail, outer.stopped, outer.frame, outer.thread, outer.work
	m.guards, m.facts, m.learned, m.departures = outer.guards, outer.facts, outer.learned, outer.departures
}

func (m *Machine) mainThread() *trace.Thread {
	t := m.thread.Thread
	for t.Parent != nil {
		t = t.Parent
	}
	return t
}

// noteInitialRead has an initialisation run in good time next, if it reads what may have changed since its turn.
func (m *Machine) noteInitialRead(p *Pointer, pos token.Pos) {
	this := m.initializing
	outOfTurn := this.late && (p.cell.dirty || len(p.cell.watchers) > 0)
	for _, write := range p.cell.initializers {
		outOfTurn = outOfTurn || overlap(write.path, p.path) && !comesBefore(write.decl, this.decl)
	}
	if outOfTurn && !m.runEagerly(this.decl) {
		m.lose(p, pos)
	}
}

// comesBefore reports whether Go has run one part of package initialisation by the time that it runs another.
func comesBefore(earlier, later *program.Decl) bool {
	if earlier.File.Pkg != later.File.Pkg {
		return slices.Contains(later.File.Pkg.Closure(), earlier.File.Pkg)
	}
	return earlier.Kind == token.VAR || later.Kind != token.VAR
}

// noteInitialWrite notes a store to memory that package initialisation has made.
func (m *Machine) noteInitialWrite(p *Pointer, pos token.Pos) {
	c, this := p.cell, m.initializing
	switch {
	case this == nil:
		c.dirty = true
	case this.late:
		m.runEagerly(this.decl)
	default:
		// The order of two packages of which neither imports the other depends on libraries too.
		for _, earlier := range c.initializers {
			if overlap(earlier.path, p.path) && !slices.Contains(this.decl.File.Pkg.Closure(), earlier.decl.File.Pkg) {
				m.lose(p, pos)
			}
		}
		c.initializers = append(c.initializers, initialWrite{this.decl, p.path})
	}
}

type initialWrite struct {
	decl *program.Decl
	path []string
}

// runEagerly has the next run initialise decl before the entry point. It reports false if there will be none.
func (m *Machine) runEagerly(decl *program.Decl) bool {
	if !m.lessons.eager[decl] && !m.lessons.Last {
		m.lessons.eager[decl], m.lessons.Unsound = true, true
	}
	return m.lessons.eager[decl]
}

// IsInitializingLate reports whether a package variable is being initialised on its first use, and so out of turn.
func (m *Machine) IsInitializingLate() bool { return m.initializing != nil && m.initializing.late }
