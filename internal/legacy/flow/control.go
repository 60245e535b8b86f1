package flow

import (
	"go/ast"
	"go/token"
	"slices"
)

// A target is a statement that break or continue can leave.
type target struct {
	label      string
	exit, next *junction // next is nil unless it is a loop
}

func (m *Machine) jump(stmt *ast.BranchStmt) {
	f := m.frame
	switch stmt.Tok {
	case token.FALLTHROUGH:
		return
	case token.GOTO:
		f.sawGoto = true
		m.record(Other, stmt.Pos(), "goto")
		return
	}
	for _, t := range slices.Backward(f.targets) {
		to := t.exit
		if stmt.Tok == token.CONTINUE {
			to = t.next
		}
		if to != nil && (stmt.Label == nil || stmt.Label.Name == t.label) {
			f.jumps++
			m.arrive(to, nil)
			return
		}
	}
}

// breakable runs a statement that break can leave.
func (m *Machine) breakable(label string, run func(*target)) {
	t := &target{label: label, exit: m.junction()}
	m.frame.targets = append(m.frame.targets, t)
	run(t)
	m.frame.targets = m.frame.targets[:len(m.frame.targets)-1]
	if len(t.exit.arrivals) > 0 {
		if !m.thread.stopped {
			m.arrive(t.exit, nil)
		}
		m.merge(t.exit)
	}
}

// A clause is one case of a switch or select.
type clause struct {
	pos  token.Pos
	cond func() Value // nil for the default
	run  func()
	// byChance is set in a select, where the program does not decide.
	byChance bool
}

// firstOf runs the first clause whose condition holds.
func (m *Machine) firstOf(clauses []clause) {
	if i := slices.IndexFunc(clauses, func(c clause) bool { return c.cond == nil }); i >= 0 {
		clauses = append(slices.Delete(slices.Clone(clauses), i, i+1), clauses[i])
	}
	var from func(rest []clause)
	from = func(rest []clause) {
		switch {
		case len(rest) == 0 || m.Exhausted:
		case rest[0].cond == nil:
			rest[0].run()
		default:
			m.fork(rest[0].cond(), &branch{pos: rest[0].pos, incidental: rest[0].byChance}, rest[0].run, func() { from(rest[1:]) })
		}
	}
	from(clauses)
}

func (m *Machine) switchStmt(stmt *ast.SwitchStmt, label string) {
	m.exec(stmt.Init, "")
	var tag Value
	if stmt.Tag != nil {
		tag = m.eval(stmt.Tag)
	}
	if m.thread.stopped {
		return
	}
	cases := caseClauses(stmt.Body)
	clauses := make([]clause, len(cases))
	for i, c := range cases {
		clauses[i] = clause{pos: c.Pos(), run: func() {
			for _, next := range cases[i:] {
				m.block(next.Body)
				if !fallsThrough(next) {
					break
				}
			}
		}}
		if c.List != nil {
			clauses[i].cond = func() Value { return m.matches(stmt.Tag, tag, c.List) }
		}
	}
	m.breakable(label, func(*target) { m.firstOf(clauses) })
}

func (m *Machine) matches(tagExpr ast.Expr, tag Value, candidates []ast.Expr) Value {
	var cond Value = Bool(false)
	for _, expr := range candidates {
		v := m.eval(expr)
		if tag != nil {
			v = m.operate(token.EQL, tag, v, &ast.BinaryExpr{X: tagExpr, Op: token.EQL, Y: expr})
		}
		cond = m.logical(opOr, cond, v)
	}
	return cond
}

func caseClauses(body *ast.BlockStmt) []*ast.CaseClause {
	var cases []*ast.CaseClause
	for _, stmt := range body.List {
		if c, ok := stmt.(*ast.CaseClause); ok {
			cases = append(cases, c)
		}
	}
	return cases
}

func fallsThrough(c *ast.CaseClause) bool {
	if len(c.Body) == 0 {
		return false
	}
	last, ok := c.Body[len(c.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

func (m *Machine) typeSwitch(stmt *ast.TypeSwitchStmt, label string) {
	m.exec(stmt.Init, "")
	m.exec(stmt.Assign, "")
	if m.thread.stopped {
		return
	}
	var clauses []clause
	for _, c := range caseClauses(stmt.Body) {
		next := clause{pos: c.Pos(), run: func() { m.block(c.Body) }}
		if c.List != nil {
			next.cond = func() Value { return &Unknown{Pos: c.Pos()} }
		}
		clauses = append(clauses, next)
	}
	m.breakable(label, func(*target) { m.firstOf(clauses) })
}

func (m *Machine) selectStmt(stmt *ast.SelectStmt, label string) {
	if len(stmt.Body.List) == 0 {
		m.record(Block, stmt.Pos(), "select {}")
		m.thread.stopped = true
		return
	}
	var clauses []clause
	for i, node := range stmt.Body.List {
		c, ok := node.(*ast.CommClause)
		if !ok {
			continue
		}
		next := clause{pos: c.Pos(), byChance: true, run: func() {
			m.scoped(func() {
				m.exec(c.Comm, "")
				m.block(c.Body)
			})
		}}
		if i < len(stmt.Body.List)-1 {
			next.cond = func() Value { return &Unknown{Pos: c.Pos()} }
		}
		clauses = append(clauses, next)
	}
	m.breakable(label, func(*target) { m.firstOf(clauses) })
}
