package interp

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/trace"
)

// A destination is the left side of an assignment, with its operands evaluated.
type destination struct {
	expr ast.Expr
	typ  types.Type
	// One of these is set, unless the destination is blank.
	address        Value
	container, key Value
	declares       types.Object
}

func (m *Machine) assignStmt(stmt *ast.AssignStmt) {
	if stmt.Tok != token.ASSIGN && stmt.Tok != token.DEFINE {
		m.modify(stmt.Lhs[0], stmt.Tok-token.ADD_ASSIGN+token.ADD, func() Value { return m.eval(stmt.Rhs[0]) })
		return
	}
	// Calls run from left to right, and the compiler reads variables after them.
	var destinations []destination
	callsOnLeft := hasCall(stmt.Lhs...)
	if callsOnLeft {
		destinations = m.destinations(stmt.Lhs)
	}
	values, typs := m.values(stmt.Rhs, len(stmt.Lhs))
	if m.Stopped() {
		return
	}
	if !callsOnLeft {
		destinations = m.destinations(stmt.Lhs)
	}
	for i, to := range destinations {
		m.assign(to, values[i], typs[i])
	}
	m.frame.lastAssignment = stmt
}

// modify runs x op= y.
func (m *Machine) modify(target ast.Expr, op token.Token, operand func() Value) {
	to := m.destination(target)
	current := func() Value {
		if to.container != nil {
			return m.field(m.each(to.container, func(container Value) Value { return m.entry(container, to.key, target.Pos()) }), valueField)
		}
		if to.address == nil {
			return &Unknown{}
		}
		return m.load(to.address, target.Pos())
	}
	x, stores := current(), m.stores
	y := operand()
	if m.stores != stores { // Go does not say whether x is read before or after a call in y
		x = m.join(&Unknown{Pos: target.Pos()}, x, current())
	}
	if !m.Stopped() {
		m.assign(to, m.arithmetic(op, x, y, to.typ, target.Pos()), to.typ)
	}
}

func (m *Machine) destinations(targets []ast.Expr) []destination {
	all := make([]destination, len(targets))
	for i, target := range targets {
		all[i] = m.destination(target)
	}
	return all
}

func (m *Machine) destination(target ast.Expr) destination {
	to := destination{expr: ast.Unparen(target), typ: m.typeOf(target)}
	switch target := to.expr.(type) {
	case *ast.Ident:
		if to.declares = m.frame.info.Defs[target]; to.declares != nil || target.Name == "_" {
			return to
		}
	case *ast.IndexExpr:
		if m.isMap(target.X) {
			to.container, to.key = m.mapOperands(target)
			to.typ = m.elem(m.typeOf(target.X))
			return to
		}
	}
	to.address = m.address(target)
	return to
}

// assign stores v, of static type typ.
func (m *Machine) assign(to destination, v Value, typ types.Type) {
	pos := to.expr.Pos()
	if to.declares != nil {
		m.bind(to.declares, v)
		return
	}
	v = m.assignable(v, typ, to.typ)
	if to.container != nil {
		m.Record(trace.Store, pos, "")
		m.put(to.container, to.key, v, pos)
	}
	if to.address == nil {
		return
	}
	p, single := to.address.(*Pointer)
	if single {
		nameTarget(v, p.Holder())
	}
	if target, ok := to.expr.(*ast.SelectorExpr); ok && single && len(p.path) > 0 {
		m.host.Assigned(Assignment{
			Field: Field{target.Sel.Name, v, pos}, Previous: m.peek(p), Owner: target.X,
			Type: m.typeOf(target.X), FieldType: to.typ, Results: m.frame.results,
		})
	}
	if !single || p.cell.born < max(m.thread.born, 1) {
		m.Record(trace.Store, pos, VariableName(to.expr))
	}
	m.store(to.address, v, pos)
}
