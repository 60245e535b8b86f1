package interp

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
)

// Bounds on unrolling.
const (
	// maxCountedRounds is for a loop that counts.
	maxCountedRounds = 32
	// unrollSteps is what the loops inside one round of an unrolled loop may take together.
	unrollSteps = 5_000
)

// mayUnroll reports whether there is budget for another round that is followed exactly.
func (m *Machine) mayUnroll() bool { return m.unrollDeadline == 0 || m.ticks < m.unrollDeadline }

// unrolled runs one round that is followed exactly.
func (m *Machine) unrolled(round func()) {
	if m.unrollDeadline == 0 {
		m.unrollDeadline = m.ticks + unrollSteps
		defer func() { m.unrollDeadline = 0 }()
	}
	round()
}

// round runs the body of a loop up to where continue leads.
func (m *Machine) round(t *target, body *ast.BlockStmt) {
	if m.Stopped() {
		return
	}
	t.next = m.junction()
	m.block(body.List)
	m.meet(t.next, nil)
}

// sharesLoopVariables reports whether the rounds of a loop have the same variables, as before Go 1.22.
func (m *Machine) sharesLoopVariables() bool {
	file := m.frame.decl.File
	language := cmp.Or(file.GoVersion, file.Pkg.GoVersion)
	return language != "" && version.Compare(language, "go1.22") < 0
}

func (m *Machine) forStmt(stmt *ast.ForStmt, label string) {
	declared := len(m.frame.declared)
	m.exec(stmt.Init, "")
	counters := m.frame.declared[declared:len(m.frame.declared):len(m.frame.declared)]
	m.breakable(label, func(t *target) {
		if m.countedRounds(stmt, t, counters) {
			return
		}
		m.loop(stmt, t.exit, func() {
			if stmt.Cond != nil {
				m.leaveUnless(m.eval(stmt.Cond), stmt.Cond.Pos(), t.exit)
			}
			m.round(t, stmt.Body)
			for _, counter := range counters {
				// A closure may hold this round's copy, which is not told apart from the others.
				if current := m.frame.locals[counter.object]; current != nil && current.referenced {
					m.lose(&Pointer{cell: current}, stmt.Pos())
				}
			}
			m.exec(stmt.Post, "")
		})
	})
}

// countedRounds follows a loop exactly for as long as its condition is known. It reports whether the loop has ended.
func (m *Machine) countedRounds(stmt *ast.ForStmt, t *target, counters []*cell) bool {
	if stmt.Cond == nil || !isPlainCondition(stmt.Cond, m.frame.info) || stmt.Post == nil && m.host.Leads(m.frame.decl, stmt) {
		return false
	}
	var previous Value
	for rounds := 0; rounds < maxCountedRounds && m.mayUnroll() && len(t.exit.arrivals) == 0; rounds++ {
		holds, known := m.decided(m.truth(m.eval(stmt.Cond)))
		if !known || !holds {
			return known
		}
		// A condition whose operand stays the same is waiting for something, and not counting.
		operand := m.eval(firstOperand(stmt.Cond))
		if same(operand, previous) && stmt.Post == nil {
			return false
		}
		previous = operand
		m.thread.loops++
		m.unrolled(func() { m.round(t, stmt.Body) })
		m.thread.loops--
		if m.Stopped() {
			return true
		}
		for _, counter := range counters {
			if current := m.frame.locals[counter.object]; current != nil && current.referenced && !m.sharesLoopVariables() {
				m.bind(counter.object, m.read(&Pointer{cell: current}, stmt.Pos()))
			}
		}
		m.exec(stmt.Post, "")
	}
	return m.Stopped()
}

// isPlainCondition reports whether a condition can be evaluated again without effect.
func isPlainCondition(cond ast.Expr, info *types.Info) bool {
	for node := range ast.Preorder(cond) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if objectOf(info, node.Fun) != types.Universe.Lookup("len") {
				return false
			}
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return false
			}
		}
	}
	return true
}

func firstOperand(cond ast.Expr) ast.Expr {
	if comparison, ok := ast.Unparen(cond).(*ast.BinaryExpr); ok {
		return firstOperand(comparison.X)
	}
	return cond
}
