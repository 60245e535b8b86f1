package libraries

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
)

// variableType spells the type of a variable, or of a function used as a value.
// It infers only what the outlined libraries need, and returns "" otherwise.
func (s *shelf) variableType(d *declaration) string {
	in := spellerFor(d)
	if d.typ != nil {
		return in.spell(d.typ)
	}
	switch value := d.value.(type) {
	case *ast.CompositeLit:
		return in.spell(value.Type)
	case *ast.FuncLit:
		return in.spell(value.Type)
	case *ast.CallExpr:
		if callee := s.resolve(d, value.Fun); callee != nil && callee.kind == token.FUNC {
			return spellerFor(callee).list(callee.typ.(*ast.FuncType).Results)
		}
	default:
		name, args := splitInstance(value)
		target := s.resolve(d, name)
		switch {
		case target != nil && len(args) > 0:
			return spellerFor(target, in.each(args)...).spell(target.typ)
		case target != nil:
			return s.variableType(target)
		case typeName(name) == "true" || typeName(name) == "false":
			return "bool"
		}
	}
	return ""
}

// constantValue evaluates the constant d. The type of an untyped one is "".
func (s *shelf) constantValue(d *declaration) (typ string, value constant.Value) {
	typ, value = s.evaluate(d, d.value)
	if d.typ != nil {
		typ = spellerFor(d).spell(d.typ)
	}
	return typ, value
}

func (s *shelf) evaluate(d *declaration, expr ast.Expr) (typ string, value constant.Value) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		return "", constant.MakeFromLiteral(expr.Value, expr.Kind, 0)
	case *ast.CallExpr: // a conversion
		_, value = s.evaluate(d, expr.Args[0])
		return spellerFor(d).spell(expr.Fun), value
	case *ast.BinaryExpr:
		leftType, left := s.evaluate(d, expr.X)
		rightType, right := s.evaluate(d, expr.Y)
		switch expr.Op {
		case token.MUL, token.OR:
			return cmp.Or(leftType, rightType), constant.BinaryOp(left, expr.Op, right)
		case token.SHL:
			if bits, known := constant.Uint64Val(right); known {
				return leftType, constant.Shift(left, expr.Op, uint(bits))
			}
		}
	case *ast.Ident, *ast.SelectorExpr:
		if target := s.resolve(d, expr); target != nil {
			return s.constantValue(target)
		}
		switch name := typeName(expr); name {
		case "iota":
			return "", constant.MakeInt64(int64(d.iota))
		case "true", "false":
			return "", constant.MakeBool(name == "true")
		}
	}
	return "", constant.MakeUnknown()
}
