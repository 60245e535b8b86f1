package flow

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/program"
)

func (m *Machine) block(stmts []ast.Stmt) { m.scoped(func() { m.sequence(stmts) }) }

func (m *Machine) sequence(stmts []ast.Stmt) {
	for i, stmt := range stmts {
		// A label may be the target of a goto that was not followed.
		if _, labeled := stmt.(*ast.LabeledStmt); labeled && m.frame.sawGoto {
			m.thread.stopped = false
		}
		if m.thread.stopped || m.Exhausted {
			continue
		}
		m.exec(stmt, "")
		if test, ok := stmt.(*ast.IfStmt); ok && m.thread.stopped && test.Else == nil {
			m.unreachable(test.Cond.Pos(), stmts[i+1:]...)
		}
	}
}

// unreachable runs code that a constant condition shuts out, if it matters, and
// then forgets its effects. The client meets it on a path that IsDead.
func (m *Machine) unreachable(cond token.Pos, stmts ...ast.Stmt) {
	f := m.frame
	if !slices.ContainsFunc(stmts, func(stmt ast.Stmt) bool { return stmt != nil && m.client.Matters(f.file, stmt) }) {
		return
	}
	saved, stopped, steps, work := *f, m.thread.stopped, len(m.Steps), m.work
	j := m.junction()
	f.returns, f.targets, m.thread.stopped = m.junction(), nil, false
	m.assume(Guard{Cond: &Const{Scalar: Bool(false).Scalar, Pos: cond}, Holds: true, branch: &branch{pos: cond}})
	m.block(stmts)
	m.rewind(j)
	*f, m.thread.stopped, m.Steps, m.work = saved, stopped, m.Steps[:steps], work
}

func (m *Machine) scoped(run func()) {
	f := m.frame
	scope, start := f.scope, f.blockStart
	f.blockStart = scope
	run()
	f.scope, f.blockStart = scope, start
}

func (m *Machine) exec(stmt ast.Stmt, label string) {
	m.tick()
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		m.evalAll(stmt.X)
	case *ast.AssignStmt:
		m.assignStmt(stmt)
	case *ast.IncDecStmt:
		m.assign(stmt.X, m.derived(stmt.Pos(), m.eval(stmt.X)))
	case *ast.DeclStmt:
		if block, ok := stmt.Decl.(*ast.GenDecl); ok {
			m.declare(block)
		}
	case *ast.BlockStmt:
		m.block(stmt.List)
	case *ast.LabeledStmt:
		m.exec(stmt.Stmt, stmt.Label.Name)
	case *ast.IfStmt:
		m.scoped(func() { m.ifStmt(stmt) })
	case *ast.SwitchStmt:
		m.scoped(func() { m.switchStmt(stmt, label) })
	case *ast.TypeSwitchStmt:
		m.scoped(func() { m.typeSwitch(stmt, label) })
	case *ast.SelectStmt:
		m.selectStmt(stmt, label)
	case *ast.ForStmt:
		m.scoped(func() { m.forStmt(stmt, label) })
	case *ast.RangeStmt:
		m.scoped(func() { m.rangeStmt(stmt, label) })
	case *ast.BranchStmt:
		m.jump(stmt)
	case *ast.ReturnStmt:
		m.returnStmt(stmt)
	case *ast.GoStmt:
		callee, call := m.prepare(stmt.Call)
		m.start(&Thread{Kind: Goroutine}, callee, call)
	case *ast.DeferStmt:
		callee, call := m.prepare(stmt.Call)
		m.frame.deferred = append(m.frame.deferred, deferredCall{callee, call})
	case *ast.SendStmt:
		channel := m.eval(stmt.Chan)
		m.escape(m.eval(stmt.Value), escapeRule{own: true, pos: stmt.Pos()})
		m.fire(channel, stmt.Pos(), "a send")
	}
}

func (m *Machine) ifStmt(stmt *ast.IfStmt) {
	m.exec(stmt.Init, "")
	cond := m.eval(stmt.Cond)
	if m.thread.stopped {
		return
	}
	if holds, known := constantTruth(cond); known && holds {
		m.unreachable(stmt.Cond.Pos(), stmt.Else)
	} else if known {
		m.unreachable(stmt.Cond.Pos(), stmt.Body)
	}
	m.fork(cond, &branch{pos: stmt.Cond.Pos(), errorTest: testsError(stmt.Cond)},
		func() { m.block(stmt.Body.List) }, func() { m.exec(stmt.Else, "") })
}

// testsError reports whether a condition starts by comparing an error variable with nil.
func testsError(cond ast.Expr) bool {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok {
		return false
	}
	if test.Op == token.LAND {
		return testsError(test.X)
	}
	return isName(test.Y, "nil") && strings.Contains(strings.ToLower(LastName(test.X)), "err")
}

// values evaluates the right side of an assignment to n operands.
func (m *Machine) values(exprs []ast.Expr, n int) []Value {
	values := make([]Value, n)
	if len(exprs) == n {
		for i, expr := range exprs {
			values[i] = m.eval(expr)
		}
		return values
	}
	var results Value = &Unknown{}
	if len(exprs) > 0 {
		results = m.evalAll(exprs[0])
	}
	for i := range values {
		values[i] = item(results, i)
	}
	return values
}

func (m *Machine) assignStmt(stmt *ast.AssignStmt) {
	values := m.values(stmt.Rhs, len(stmt.Lhs))
	for i, target := range stmt.Lhs {
		id, _ := target.(*ast.Ident)
		switch {
		case id != nil && id.Name == "_":
		case stmt.Tok == token.DEFINE && id != nil && !m.inBlock(id.Name):
			m.bind(id.Name, values[i], typeRef{})
		case stmt.Tok == token.DEFINE || stmt.Tok == token.ASSIGN:
			m.assign(target, values[i])
		default:
			m.assign(target, m.operate(stmt.Tok-token.ADD_ASSIGN+token.ADD, m.eval(target), values[i], nil))
		}
	}
}

func (m *Machine) inBlock(name string) bool {
	for b := m.frame.scope; b != nil && b != m.frame.blockStart; b = b.outer {
		if b.name == name {
			return true
		}
	}
	return false
}

func (m *Machine) assign(target ast.Expr, v Value) {
	var address Value
	switch target := ast.Unparen(target).(type) {
	case *ast.IndexExpr:
		m.escape(v, escapeRule{own: true, pos: target.Pos()})
		container := m.eval(target.X)
		if _, known := container.(*list); known {
			m.escape(container, escapeRule{own: true, pos: target.Pos()})
			m.store(m.address(target.X), m.derived(target.Pos(), container, v), target.Pos())
		}
		m.record(Store, target.Pos(), "")
		return
	case *ast.SelectorExpr:
		address = m.address(target)
		if p, ok := address.(*pointer); ok && len(p.path) > 0 {
			owner := m.typeAt(&pointer{cell: p.cell, path: p.path[:len(p.path)-1]})
			m.assigned(Assignment{Field{target.Sel.Name, v, target.Pos()}, m.peek(p), target.X, owner})
		}
	default:
		address = m.address(target)
	}
	nameTarget(v, LastName(target))
	if p, ok := address.(*pointer); !ok || p.cell.born <= m.thread.born {
		m.record(Store, target.Pos(), "")
	}
	// A thread that has been run already may really read the variable later.
	if p, ok := address.(*pointer); ok && p.cell.born <= m.lastSpawn && m.lastSpawn > 0 {
		m.escape(&list{items: m.handlesIn(v)}, escapeRule{own: true, keeps: true, pos: target.Pos()})
	}
	m.store(address, v, target.Pos())
}

func (m *Machine) declare(block *ast.GenDecl) {
	var values []Value
	for _, decl := range program.Declared(block) {
		if spec := decl.Type(); spec != nil {
			m.bind(decl.Name, &typeName{m.typeRef(spec.Type)}, typeRef{})
			continue
		}
		if decl.Index == 0 {
			values = m.initialValues(decl)
		}
		m.bind(decl.Name, values[decl.Index], m.typeRef(decl.Spec.Type))
	}
}

// initialValues evaluates the line that declares a variable or constant.
func (m *Machine) initialValues(decl *program.Decl) (values []Value) {
	names := decl.Node.(*ast.ValueSpec).Names
	if len(decl.Spec.Values) == 0 {
		for range names {
			values = append(values, &Zero{typ: m.typeRef(decl.Spec.Type)})
		}
		return values
	}
	m.scoped(func() {
		if decl.Kind == token.CONST {
			m.bind("iota", integer(int64(decl.Iota), decl.Node.Pos()), typeRef{})
		}
		values = m.values(decl.Spec.Values, len(names))
	})
	return values
}

func (m *Machine) assigned(a Assignment) {
	m.OpaqueFlags = m.OpaqueFlags || knowledge.AdmitsAnyFlag(a.Name)
	m.client.Assigned(a)
}
