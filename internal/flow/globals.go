package flow

import (
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/program"
)

// declared returns the value of a top-level declaration; for a variable, its address.
func (m *Machine) declared(decl *program.Decl) Value {
	if v, ok := m.globals[decl]; ok {
		return v
	}
	switch decl.Kind {
	case token.FUNC:
		m.globals[decl] = &Func{decl: decl, file: decl.File}
	case token.TYPE:
		m.globals[decl] = &typeName{typeRef{expr: decl.Type().Name, file: decl.File}}
	case token.CONST:
		m.globals[decl] = &Unknown{Pos: decl.Node.Pos()} // in case it refers to itself
		m.globals[decl] = m.initialize(decl)
	default:
		c := &cell{value: &Unknown{Pos: decl.Node.Pos()}, name: decl.Name, global: decl}
		if decl.Spec.Type != nil {
			c.typ = typeRef{expr: decl.Spec.Type, file: decl.File}
		}
		m.globals[decl] = &pointer{cell: c}
		m.variables = append(m.variables, c)
		c.value = m.typed(m.initialize(decl), c.typ)
		nameTarget(c.value, decl.Name)
	}
	return m.globals[decl]
}

// initialize evaluates a declaration as if that had happened before the entry
// point: on no path, and for good.
func (m *Machine) initialize(decl *program.Decl) Value {
	caller, thread, path, trail, work, steps := m.frame, m.thread, m.path, m.trail, m.work, len(m.Steps)
	m.frame = &frame{file: decl.File, stack: caller.stack}
	m.thread, m.path, m.trail = &Thread{history: m.newCell(&history{})}, nil, nil
	m.entered[decl.Node] = true
	v := m.initialValues(decl)[decl.Index]
	m.frame, m.thread, m.path, m.trail, m.work = caller, thread, path, trail, work
	if caller.stack != nil {
		m.Steps = m.Steps[:steps]
	}
	return v
}

func (m *Machine) adoptPointees(v Value, decl *program.Decl, path []string) {
	for _, alternative := range Alternatives(v) {
		if p, ok := alternative.(*pointer); ok && p.cell.global == nil && len(p.path) == 0 {
			p.cell.global, p.cell.globalPath = decl, path
		}
	}
}

// exposed reports whether an importer that is not in view can reach the variable.
func (m *Machine) exposed(decl *program.Decl) bool {
	return !m.root.IsMain() && ast.IsExported(decl.Name)
}

// handlesIn returns the cancel functions and channels that can be reached from v.
func (m *Machine) handlesIn(v Value) (held []Value) {
	m.reach(v, map[*cell]bool{}, func(v Value) bool {
		fn, isFunc := v.(*Func)
		u, isUnknown := v.(*Unknown)
		if isFunc && fn.ends != nil || isUnknown && u.event != nil && u.event.channel {
			held = append(held, v)
		}
		return true
	})
	return held
}

// exposedHandles returns the cancel functions and channels in package variables that unread code mentions.
func (m *Machine) exposedHandles() []Value {
	var handles []Value
	for _, c := range m.variables {
		held := m.handlesIn(c.value)
		if len(held) > 0 && (m.exposed(c.global) || len(m.unreadMentions(c.global, nil)) > 0) {
			handles = append(handles, held...)
		}
	}
	return handles
}
