package interp

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/trace"
)

func (m *Machine) block(stmts []ast.Stmt) {
	if m.frame.shape != nil && len(m.frame.shape.gotos) > 0 {
		m.labeledBlock(stmts)
		return
	}
	for i, stmt := range stmts {
		if m.Stopped() {
			return
		}
		m.exec(stmt, "")
		if test, ok := stmt.(*ast.IfStmt); ok && m.stopped && test.Else == nil {
			m.visitDead(test.Cond.Pos(), stmts[i+1:]...)
		}
	}
}

func (m *Machine) exec(stmt ast.Stmt, label string) {
	if m.tick(); m.Stopped() {
		return
	}
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		m.evalAll(stmt.X)
	case *ast.AssignStmt:
		m.assignStmt(stmt)
	case *ast.IncDecStmt:
		op := token.ADD
		if stmt.Tok == token.DEC {
			op = token.SUB
		}
		m.modify(stmt.X, op, func() Value { return Int(1, stmt.Pos()) })
	case *ast.DeclStmt:
		m.declare(stmt.Decl.(*ast.GenDecl))
	case *ast.BlockStmt:
		m.block(stmt.List)
	case *ast.LabeledStmt:
		m.exec(stmt.Stmt, stmt.Label.Name)
	case loopHead:
		m.exec(stmt.LabeledStmt, "")
	case *ast.IfStmt:
		m.ifStmt(stmt)
	case *ast.SwitchStmt:
		m.switchStmt(stmt, label)
	case *ast.TypeSwitchStmt:
		m.typeSwitch(stmt, label)
	case *ast.SelectStmt:
		m.selectStmt(stmt, label)
	case *ast.ForStmt:
		m.forStmt(stmt, label)
	case *ast.RangeStmt:
		m.rangeStmt(stmt, label)
	case *ast.BranchStmt:
		m.jump(stmt)
	case *ast.ReturnStmt:
		m.returnStmt(stmt)
	case *ast.GoStmt:
		callee, call := m.prepare(stmt.Call)
		call.Pos = stmt.Call.Pos()
		m.start(&trace.Thread{Kind: trace.Goroutine, Pos: stmt.Pos()}, callee, call)
	case *ast.DeferStmt:
		m.deferStmt(stmt)
	case *ast.SendStmt:
		values := m.operands([]ast.Expr{stmt.Chan, stmt.Value})
		m.lose(m.Boxed(values[1], m.typeOf(stmt.Value)), stmt.Pos())
		m.Fire(values[0], trace.Send, stmt.Pos(), "a send")
	}
	m.escapeLost()
}

func (m *Machine) ifStmt(stmt *ast.IfStmt) {
	m.exec(stmt.Init, "")
	if m.Stopped() {
		return
	}
	cond := m.truth(m.eval(stmt.Cond))
	if m.Stopped() {
		return
	}
	if holds, known := m.decided(cond); known && holds {
		m.visitDead(stmt.Cond.Pos(), stmt.Else)
	} else if known {
		m.visitDead(stmt.Cond.Pos(), stmt.Body)
	}
	branch := &trace.Branch{Pos: stmt.Cond.Pos(), Incidental: m.testsError(stmt.Cond), OnError: m.errorArms(stmt)}
	m.fork(cond, branch, m.runs(stmt.Body), m.runs(stmt.Else))
}

// runs returns an arm of a fork that runs a statement, which may be nil.
func (m *Machine) runs(stmt ast.Stmt) func() Value {
	return func() Value {
		m.exec(stmt, "")
		return nil
	}
}

// testsError reports whether a condition starts by examining an error.
func (m *Machine) testsError(cond ast.Expr) bool {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return m.testsError(cond.X)
	case *ast.CallExpr:
		return len(cond.Args) > 0 && isError(m.typeOf(cond.Args[0]))
	case *ast.BinaryExpr:
		if cond.Op == token.LAND || cond.Op == token.LOR {
			return m.testsError(cond.X)
		}
		return isError(m.typeOf(cond.X))
	}
	return false
}

// values evaluates the right side of an assignment to n operands, and returns the values with their types.
func (m *Machine) values(exprs []ast.Expr, n int) ([]Value, []types.Type) {
	values, typs := make([]Value, n), make([]types.Type, n)
	for i := range values {
		values[i] = &Unknown{}
	}
	if len(exprs) == n {
		for i, expr := range exprs {
			typs[i] = m.typeOf(expr)
		}
		return m.operands(exprs), typs
	}
	if len(exprs) == 1 {
		got, gotTypes := m.results(exprs[0], n)
		copy(values, got)
		copy(typs, gotTypes)
	}
	return values, typs
}

func (m *Machine) declare(block *ast.GenDecl) {
	if block.Tok != token.VAR {
		return // go/types has dealt with constants and types
	}
	for _, spec := range block.Specs {
		spec := spec.(*ast.ValueSpec)
		for i, v := range m.initialValues(spec, func(id *ast.Ident) types.Object { return m.frame.info.Defs[id] }) {
			m.bind(m.frame.info.Defs[spec.Names[i]], v)
		}
	}
}

// initialValues evaluates the line that declares some variables.
func (m *Machine) initialValues(spec *ast.ValueSpec, objectOf func(*ast.Ident) types.Object) []Value {
	values, typs := m.values(spec.Values, len(spec.Names))
	for i, name := range spec.Names {
		if object := objectOf(name); len(spec.Values) == 0 {
			values[i] = Zero{}
		} else if object != nil && spec.Type != nil {
			values[i] = m.assignable(values[i], typs[i], m.resolve(object.Type()))
		}
	}
	return values
}
