package flow

import (
	"go/ast"
	"go/token"
)

func (m *Machine) forStmt(stmt *ast.ForStmt, label string) {
	outer := m.frame.scope
	m.exec(stmt.Init, "")
	for b := m.frame.scope; b != outer; b = b.outer {
		m.set(b.cell, m.derived(stmt.Pos(), b.cell.value))
	}
	if stmt.Cond != nil {
		m.use(m.eval(stmt.Cond), true)
	}
	m.loop(label, stmt.Body, stmt.Cond == nil || isName(stmt.Cond, "true"), func() { m.block(stmt.Body.List) })
}

func (m *Machine) rangeStmt(stmt *ast.RangeStmt, label string) {
	over := m.eval(stmt.X)
	if m.thread.stopped {
		return
	}
	iteration := func(key, element Value) {
		m.scoped(func() {
			m.rangeVariable(stmt, stmt.Key, key)
			m.rangeVariable(stmt, stmt.Value, element)
			m.block(stmt.Body.List)
		})
	}
	if _, empty := over.(*Zero); empty {
		return
	}
	if elements, ok := over.(*list); ok && len(elements.items) <= maxUnrolled {
		m.breakable(label, func(t *target) {
			for i, element := range elements.items {
				if !m.thread.stopped && !m.Exhausted {
					m.iterate(t, func() { iteration(integer(int64(i), stmt.Pos()), m.unboxed(element, stmt.Pos())) })
				}
			}
		})
		return
	}
	if u, ok := over.(*Unknown); ok && u.event != nil {
		m.wait(u, stmt.X.Pos())
	}
	m.escape(over, escapeRule{own: true, pos: stmt.Pos()})
	m.loop(label, stmt.Body, false, func() { iteration(m.derived(stmt.Pos(), over), m.derived(stmt.Pos(), over)) })
}

func (m *Machine) rangeVariable(stmt *ast.RangeStmt, variable ast.Expr, v Value) {
	if id, ok := variable.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
		m.bind(id.Name, v, typeRef{})
	} else if variable != nil {
		m.assign(variable, v)
	}
}

func (m *Machine) iterate(t *target, body func()) {
	t.next = m.junction()
	body()
	if len(t.next.arrivals) > 0 {
		if !m.thread.stopped {
			m.arrive(t.next, nil)
		}
		m.merge(t.next)
	}
}

// loop runs a body once for any number of rounds: what it changes becomes unknown.
func (m *Machine) loop(label string, block *ast.BlockStmt, endless bool, body func()) {
	if m.thread.stopped {
		return
	}
	if m.client.Matters(m.frame.file, block) {
		m.forgetAssigned(block)
	}
	m.breakable(label, func(t *target) {
		t.exit.blurs = true
		m.thread.loops++
		if endless {
			m.iterate(t, body)
			m.thread.stopped = true
		} else {
			m.sometimes(block.Pos(), func() { m.iterate(t, body) })
		}
		m.thread.loops--
	})
}

// forgetAssigned allows for what an earlier round of a loop has stored in the variables outside it.
func (m *Machine) forgetAssigned(block *ast.BlockStmt) {
	for node := range ast.Preorder(block) {
		stmt, ok := node.(*ast.AssignStmt)
		if !ok || stmt.Tok == token.DEFINE {
			continue
		}
		for _, target := range stmt.Lhs {
			root := target
			for selector, ok := root.(*ast.SelectorExpr); ok; selector, ok = root.(*ast.SelectorExpr) {
				root = selector.X
			}
			if id, ok := root.(*ast.Ident); ok && m.local(id.Name) != nil {
				if p, ok := m.address(target).(*pointer); ok {
					m.store(p, m.overwritten(m.peek(p), escapeRule{own: true, pos: target.Pos()}), m.setAt(p))
				}
			}
		}
	}
}

// sometimes runs code that may run any number of times, or not at all.
func (m *Machine) sometimes(pos token.Pos, run func()) {
	j := m.junction()
	j.blurs, j.exclusive = true, true
	m.assume(Guard{Cond: &Unknown{Pos: pos}, Holds: true, branch: &branch{pos: pos, incidental: true}})
	run()
	if !m.thread.stopped {
		m.arrive(j, nil)
	}
	m.rewind(j)
	m.arrive(j, nil)
	m.merge(j)
}
