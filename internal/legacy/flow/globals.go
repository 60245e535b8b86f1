package flow

import (
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/legacy/program"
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
		m.globals[decl] = m.initialize(decl)[decl.Index]
	default:
		m.declareVariables(decl)
	}
	return m.globals[decl]
}

// declareVariables makes all the variables on the line of decl, which may be the results of one call.
func (m *Machine) declareVariables(decl *program.Decl) {
	var cells []*cell
	for _, sibling := range decl.File.Decls() {
		if sibling.Node == decl.Node {
			c := &cell{value: &Unknown{Pos: decl.Node.Pos()}, name: sibling.Name, global: sibling}
			if decl.Spec.Type != nil {
				c.typ = typeRef{expr: decl.Spec.Type, file: decl.File}
			}
			m.globals[sibling], cells = &pointer{cell: c}, append(cells, c)
		}
	}
	m.variables = append(m.variables, cells...)
	for i, v := range m.initialize(decl) {
		cells[i].value = m.typed(v, cells[i].typ)
		nameTarget(v, cells[i].name)
	}
}

// initialize evaluates a declaration as if that had happened before the entry
// point: on no path, and for good.
func (m *Machine) initialize(decl *program.Decl) []Value {
	caller, thread, path, trail, work, steps := m.frame, m.thread, m.path, m.trail, m.work, len(m.Steps)
	m.frame = &frame{file: decl.File, stack: caller.stack}
	m.thread, m.path, m.trail = &Thread{history: m.newCell(&history{})}, nil, nil
	m.entered[decl.Node] = true
	v := m.initialValues(decl)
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
		if isFunc && fn.cancels || isUnknown && u.event != nil && u.event.channel {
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
