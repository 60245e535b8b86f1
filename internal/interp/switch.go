package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/trace"
)

// A target is a statement that break or continue can leave.
type target struct {
	label string
	// next is nil unless it is a loop.
	exit, next *junction
}

func (m *Machine) jump(stmt *ast.BranchStmt) {
	if to := m.jumpTarget(stmt); to != nil {
		m.frame.jumps++
		m.arrive(to, nil)
	}
}

// jumpTarget returns nil for a fallthrough, and in code that does not compile.
func (m *Machine) jumpTarget(stmt *ast.BranchStmt) *junction {
	if stmt.Tok == token.GOTO {
		return m.frame.labels[stmt.Label.Name]
	}
	for _, t := range slices.Backward(m.frame.targets) {
		to := t.exit
		if stmt.Tok == token.CONTINUE {
			to = t.next
		}
		if stmt.Tok != token.FALLTHROUGH && to != nil && (stmt.Label == nil || stmt.Label.Name == t.label) {
			return to
		}
	}
	return nil
}

// breakable runs a statement that break can leave.
func (m *Machine) breakable(label string, run func(*target)) {
	if m.Stopped() {
		return
	}
	f := m.frame
	t := &target{label: label, exit: m.junction()}
	f.targets = append(f.targets, t)
	run(t)
	f.targets = f.targets[:len(f.targets)-1]
	m.meet(t.exit, nil)
}

// firstOf runs the first case that matches, or else the default.
func (m *Machine) firstOf(body *ast.BlockStmt, matches func(*ast.CaseClause) Value, run func(i int)) {
	fallback := slices.IndexFunc(body.List, func(stmt ast.Stmt) bool { return stmt.(*ast.CaseClause).List == nil })
	ran := make([]bool, len(body.List))
	arm := func(i int) Value {
		ran[i] = true
		run(i)
		return nil
	}
	var from func(i int) Value
	from = func(i int) Value {
		switch {
		case m.Stopped(), i == len(body.List) && fallback < 0:
			return nil
		case i == len(body.List):
			return arm(fallback)
		case i == fallback:
			return from(i + 1)
		}
		clause := body.List[i].(*ast.CaseClause)
		branch := &trace.Branch{Pos: clause.Pos(), Incidental: m.testsError(clause.List[0])}
		return m.fork(matches(clause), branch, func() Value { return arm(i) }, func() Value { return from(i + 1) })
	}
	from(0)
	for i, stmt := range body.List {
		if !ran[i] {
			m.visitDead(stmt.Pos(), stmt.(*ast.CaseClause).Body...)
		}
	}
}

func (m *Machine) switchStmt(stmt *ast.SwitchStmt, label string) {
	m.exec(stmt.Init, "")
	var tag Value
	if stmt.Tag != nil && !m.Stopped() {
		tag = m.eval(stmt.Tag)
	}
	matchesOne := func(expr ast.Expr) Value {
		if tag == nil {
			return m.truth(m.eval(expr))
		}
		return m.equalOperands(tag, m.eval(expr), &ast.BinaryExpr{X: stmt.Tag, Op: token.EQL, Y: expr})
	}
	matches := func(clause *ast.CaseClause) Value {
		cond := matchesOne(clause.List[0])
		for _, expr := range clause.List[1:] {
			var next Value = Zero{}
			if isPlainLoad(expr) {
				next = matchesOne(expr)
			} else { // it is evaluated only if those before it do not match
				m.If(cond, expr.Pos(), nil, func() Value {
					next = matchesOne(expr)
					return nil
				})
			}
			cond = m.Or(cond, next)
		}
		return cond
	}
	m.breakable(label, func(*target) {
		m.firstOf(stmt.Body, matches, func(first int) {
			for _, next := range stmt.Body.List[first:] {
				clause := next.(*ast.CaseClause)
				if m.block(clause.Body); !fallsThrough(clause) {
					break
				}
			}
		})
	})
}

func fallsThrough(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

func (m *Machine) typeSwitch(stmt *ast.TypeSwitchStmt, label string) {
	if m.exec(stmt.Init, ""); m.Stopped() {
		return
	}
	var guard ast.Expr
	switch assign := stmt.Assign.(type) {
	case *ast.ExprStmt:
		guard = assign.X
	case *ast.AssignStmt:
		guard = assign.Rhs[0]
	}
	subject := m.eval(guard.(*ast.TypeAssertExpr).X)
	matches := func(clause *ast.CaseClause) Value {
		var cond Value = Bool(false)
		for _, expr := range clause.List {
			ok := m.IsNil(subject)
			if !m.isNilExpr(expr) {
				_, ok = m.assert(subject, m.typeOf(expr), expr.Pos())
			}
			cond = m.Or(cond, ok)
		}
		return cond
	}
	m.breakable(label, func(*target) {
		m.firstOf(stmt.Body, matches, func(i int) {
			clause := stmt.Body.List[i].(*ast.CaseClause)
			if object, ok := m.frame.info.Implicits[clause].(*types.Var); ok {
				v := subject
				if len(clause.List) == 1 && !m.isNilExpr(clause.List[0]) {
					v = m.asserted(subject, m.typeOf(clause.List[0]))
				}
				m.bind(object, v)
			}
			m.block(clause.Body)
		})
	})
}

func (m *Machine) selectStmt(stmt *ast.SelectStmt, label string) {
	if len(stmt.Body.List) == 0 {
		m.Record(trace.Block, stmt.Pos(), "select {}")
		m.halt()
		return
	}
	// Every channel and every value to send is evaluated, whichever case runs.
	// What a call among them does must happen on all paths, so it is run here as well, and may then count twice.
	for _, node := range stmt.Body.List {
		for _, expr := range commOperands(node.(*ast.CommClause).Comm) {
			if m.callsOwnCode(expr) {
				m.Repeat(expr, func() { m.eval(expr) })
			}
		}
	}
	m.breakable(label, func(*target) {
		m.OneOf(len(stmt.Body.List), stmt.Pos(), func(i int) Value {
			clause := stmt.Body.List[i].(*ast.CommClause)
			m.exec(clause.Comm, "")
			m.block(clause.Body)
			return nil
		})
	})
}

func commOperands(comm ast.Stmt) []ast.Expr {
	switch comm := comm.(type) {
	case *ast.SendStmt:
		return []ast.Expr{comm.Chan, comm.Value}
	case *ast.ExprStmt:
		return receivedFrom(comm.X)
	case *ast.AssignStmt:
		return receivedFrom(comm.Rhs[0])
	}
	return nil
}

func receivedFrom(expr ast.Expr) []ast.Expr {
	if receive, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok {
		return []ast.Expr{receive.X}
	}
	return nil
}

// callsOwnCode reports whether expr may call anything but a library.
func (m *Machine) callsOwnCode(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		id, plain := call.Fun.(*ast.Ident)
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			id, plain = selector.Sel, true
		}
		if !plain {
			return true
		}
		object := m.frame.info.Uses[id]
		if _, isVariable := object.(*types.Var); isVariable || m.root.Program.DeclOf(object) != nil {
			return true
		}
	}
	return false
}
