package interp

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"time"

	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

func (m *Machine) unary(expr *ast.UnaryExpr) Value {
	switch expr.Op {
	case token.AND:
		return m.addressOf(expr.X)
	case token.ARROW:
		m.Wait(m.eval(expr.X), expr.Pos())
		return &Unknown{Pos: expr.Pos()}
	}
	x, typ := m.Unbox(m.eval(expr.X)), ScalarType(m.typeOf(expr.X))
	switch expr.Op {
	case token.NOT:
		return m.Not(x)
	case token.ADD:
		return x
	case token.SUB:
		return m.Compute(symbolic.Operator{Name: "-", Type: typ}, expr.Pos(), Zero{}, x)
	}
	return m.Compute(symbolic.Operator{Name: "^", Type: typ}, expr.Pos(), Int(-1, expr.Pos()), x)
}

func (m *Machine) binary(expr *ast.BinaryExpr) Value {
	if expr.Op == token.LAND || expr.Op == token.LOR {
		return m.shortCircuit(expr)
	}
	operands := m.operands([]ast.Expr{expr.X, expr.Y})
	x, y := operands[0], operands[1]
	if expr.Op == token.EQL {
		return m.equalOperands(x, y, expr)
	}
	if expr.Op == token.NEQ {
		return m.Not(m.equalOperands(x, y, expr))
	}
	result := m.arithmetic(expr.Op, x, y, m.operandType(expr), expr.Pos())
	noteComparison(result, expr)
	return result
}

// operandType returns the type in which a binary operation is done, or nil.
func (m *Machine) operandType(expr *ast.BinaryExpr) types.Type {
	if typ := m.typeOf(expr); typ != nil {
		return typ
	}
	// One operand has no type. The other has the same, unless it is an untyped constant or the count of a shift.
	for _, operand := range []ast.Expr{expr.X, expr.Y} {
		typ := m.typeOf(operand)
		if basic, ok := typ.(*types.Basic); typ != nil && (!ok || basic.Info()&types.IsUntyped == 0) {
			return typ
		}
		if expr.Op == token.SHL || expr.Op == token.SHR {
			break
		}
	}
	return nil
}

func (m *Machine) arithmetic(op token.Token, x, y Value, typ types.Type, pos token.Pos) Value {
	return m.Compute(symbolic.Operator{Name: op.String(), Type: ScalarType(typ)}, pos, m.Unbox(x), m.Unbox(y))
}

// noteComparison remembers how the source first wrote an open comparison.
func noteComparison(v Value, expr *ast.BinaryExpr) {
	if op, ok := v.(*Op); ok && op.Compares() && op.Expr == nil {
		op.Expr = expr
	}
}

// equalOperands compares the values of the two sides of expr.
func (m *Machine) equalOperands(x, y Value, expr *ast.BinaryExpr) Value {
	switch {
	case m.isNilExpr(expr.Y):
		return m.IsNil(x)
	case m.isNilExpr(expr.X):
		return m.IsNil(y)
	}
	xType, yType := m.typeOf(expr.X), m.typeOf(expr.Y)
	switch {
	case isOpaque(xType) || isOpaque(yType):
		x, y = m.Unbox(x), m.Unbox(y)
		if !isPlain(x) || !isPlain(y) {
			return Derived(expr.Pos(), x, y)
		}
	case !isConcrete(xType) || !isConcrete(yType):
		x, y = m.Boxed(x, xType), m.Boxed(y, yType)
	}
	result := m.equal(x, y, expr.Pos())
	noteComparison(result, expr)
	return result
}

func (m *Machine) compare(x, y Value, pos token.Pos) Value {
	if x == Value(m.failure) || y == Value(m.failure) {
		return &Unknown{Pos: pos} // it stands for many errors
	}
	return m.Compute(symbolic.Operator{Name: symbolic.Equal}, pos, x, y)
}

func (m *Machine) isNilExpr(expr ast.Expr) bool {
	id, ok := ast.Unparen(expr).(*ast.Ident)
	if !ok {
		return false
	}
	_, isNil := m.frame.info.Uses[id].(*types.Nil)
	return isNil
}

func (m *Machine) shortCircuit(expr *ast.BinaryExpr) Value {
	x := m.truth(m.eval(expr.X))
	goesOn := expr.Op == token.LAND
	if holds, known := m.decided(x); known && holds != goesOn {
		return Bool(holds)
	} else if known {
		return m.Unbox(m.eval(expr.Y))
	}
	var y Value = Zero{}
	right := func() Value {
		y = m.Unbox(m.eval(expr.Y))
		return nil
	}
	switch branch := (&trace.Branch{Pos: expr.Pos()}); {
	case isPlainLoad(expr.Y):
		m.supposing(x, goesOn, right)
	case goesOn:
		m.fork(x, branch, right, nil)
	default:
		m.fork(x, branch, nil, right)
	}
	return m.logical(expr.Op.String(), x, y)
}

// constant returns the value of a constant expression.
func (m *Machine) constant(expr ast.Expr, tv types.TypeAndValue) Value {
	typ := ScalarType(m.resolve(tv.Type))
	value, ok := symbolic.FromConstant(tv.Value, typ)
	if !ok {
		return &Unknown{Pos: expr.Pos()}
	}
	result := &Const{Scalar: value, Pos: expr.Pos()}
	if named, ok := m.objectOf(expr).(*types.Const); ok && m.root.Program.DeclOf(named) != nil {
		result.Pos = named.Pos()
	}
	result.UnitTwice = typ == symbolic.DurationType && m.appliesUnitTwice(expr, m.frame.info)
	return result
}

// appliesUnitTwice reports whether a constant expression multiplies two durations, which folding it hides.
func (m *Machine) appliesUnitTwice(expr ast.Expr, info *types.Info) bool {
	duration := func(operand ast.Expr) time.Duration {
		if value := info.Types[operand].Value; value != nil && value.Kind() == constant.Int {
			n, _ := constant.Int64Val(value)
			return time.Duration(n)
		}
		return 0
	}
	if duration(expr) < time.Millisecond*time.Millisecond {
		return false
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		return expr.Op == token.MUL && symbolic.AppliesUnitTwice(duration(expr.X), duration(expr.Y)) ||
			m.appliesUnitTwice(expr.X, info) || m.appliesUnitTwice(expr.Y, info)
	case *ast.CallExpr:
		return len(expr.Args) == 1 && m.appliesUnitTwice(expr.Args[0], info)
	}
	object := objectOf(info, expr)
	decl := m.root.Program.DeclOf(object)
	if decl == nil || decl.Kind != token.CONST {
		return false
	}
	for _, spec := range decl.Syntax().(*ast.GenDecl).Specs {
		spec := spec.(*ast.ValueSpec)
		for i, value := range spec.Values {
			if i < len(spec.Names) && spec.Names[i].Name == object.Name() {
				return m.appliesUnitTwice(value, decl.Info())
			}
		}
	}
	return false
}
