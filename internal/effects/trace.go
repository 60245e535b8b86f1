package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/reach"
)

// maxValues is how many values an expression may have before its type stands for them.
const maxValues = 64

// valuesOf returns all that an operand may yield. The caller must not change the result.
func (s *search) valuesOf(o operand) []value {
	if values, ok := s.traced[o]; ok {
		return values
	}
	typ := o.typ()
	byType := s.valuesOfType(typ)
	if !hasGap(typ) && !s.isTraced(typ) && !isWrittenOut(o) {
		return byType
	}
	s.traced[o] = byType // the answer within a cycle
	values, ok := s.trace(o)
	if !ok {
		return byType
	}
	if named, isNamed := types.Unalias(typ).(*types.Named); isNamed && isFunction(named) && named.NumMethods() > 0 {
		values = append(slices.Clip(values), value{kind: ownValue, typ: named})
	}
	var distinct []value
	for _, v := range values {
		if !slices.Contains(distinct, v) {
			distinct = append(distinct, v)
		}
	}
	_, isSelector := o.expr.(*ast.SelectorExpr) // its values may be all the methods of one name
	if len(distinct) > maxValues && !isSelector {
		return byType
	}
	s.traced[o] = distinct
	return distinct
}

// isWrittenOut reports whether an operand is a library's name or a list of its
// elements, which say more than its type.
func isWrittenOut(o operand) bool {
	if literal, ok := o.expr.(*ast.CompositeLit); ok {
		return isContainerSyntax(literal.Type)
	}
	_, isLibrary := librarySymbol(o.decl, o.expr)
	return isLibrary && isFunction(o.typ())
}

func isContainerSyntax(typ ast.Expr) bool {
	switch typ.(type) {
	case *ast.ArrayType, *ast.MapType:
		return true
	}
	return false
}

// trace works out the values of an operand from its syntax. It returns false if it cannot.
func (s *search) trace(o operand) ([]value, bool) {
	if symbol, ok := librarySymbol(o.decl, o.expr); ok {
		return []value{{kind: libraryName, symbol: symbol}}, true
	}
	untyped := hasGap(o.typ())
	switch expr := o.expr.(type) {
	case *ast.FuncLit:
		return []value{{kind: ownFunction, function: expr, decl: o.decl}}, true
	case *ast.ParenExpr:
		return s.valuesOf(operand{o.decl, expr.X, o.result}), true
	case *ast.Ident:
		return s.traceObject(o, meaningOf(o.decl, expr))
	case *ast.SelectorExpr:
		if pkg, _ := qualifierOf(o.decl, expr); pkg != nil {
			return s.traceObject(o, pkg.Object(expr.Sel.Name))
		}
		return s.selected(o, expr), true
	case *ast.CallExpr:
		return s.traceCall(o, expr)
	case *ast.CompositeLit:
		return s.traceLiteral(o, expr)
	case *ast.TypeAssertExpr:
		if o.result > 0 {
			return nil, true
		}
		return s.valuesOfTypeSyntax(o.decl, expr.Type), true
	case *ast.IndexExpr, *ast.IndexListExpr:
		indexed := o.with(withoutIndex(expr))
		return s.valuesOf(indexed), untyped || isFunction(indexed.typ()) // an element, or an instance of a generic function
	case *ast.SliceExpr:
		return s.valuesOf(o.with(expr.X)), untyped
	case *ast.StarExpr:
		return s.valuesOf(o.with(expr.X)), untyped
	case *ast.UnaryExpr:
		return s.valuesOf(o.with(expr.X)), untyped
	case *ast.BinaryExpr:
		if expr.Op.Precedence() <= token.EQL.Precedence() {
			return nil, true // a bool
		}
		return slices.Concat(s.valuesOf(o.with(expr.X)), s.valuesOf(o.with(expr.Y))), true
	case *ast.BasicLit:
		return nil, true
	}
	return nil, false
}

func (s *search) traceObject(o operand, object types.Object) ([]value, bool) {
	switch object := object.(type) {
	case *types.Nil, *types.Const:
		return nil, true
	case *types.Func:
		return []value{s.concreteFunction(object)}, true
	case *types.Var:
		if typ := object.Type(); !hasGap(typ) && !s.isTraced(typ) {
			return s.valuesOfType(typ), true
		}
		return s.traceVariable(o.decl, object)
	}
	return nil, false
}

func (s *search) traceLiteral(o operand, literal *ast.CompositeLit) ([]value, bool) {
	byType := s.valuesOfTypeSyntax(o.decl, literal.Type)
	if !isContainerSyntax(literal.Type) || !slices.Contains(byType, unknown()) {
		return byType, true
	}
	var values []value
	for _, element := range literal.Elts {
		element = withoutKey(element)
		if elided(element) != nil {
			return byType, true
		}
		values = append(values, s.valuesOf(o.with(element))...)
	}
	return values, true
}

func withoutKey(element ast.Expr) ast.Expr {
	if keyed, ok := element.(*ast.KeyValueExpr); ok {
		return keyed.Value
	}
	return element
}

func (s *search) traceCall(o operand, call *ast.CallExpr) ([]value, bool) {
	switch name := builtinName(o.decl, call); {
	case name == "":
	case name == "make" && len(call.Args) > 0:
		return s.valuesOfTypeSyntax(o.decl, call.Args[0]), true
	case name == "new" && len(call.Args) > 0:
		if _, isCall := call.Args[0].(*ast.CallExpr); isCall {
			return s.valuesOfAll(o, call.Args), true
		}
		return pointersTo(s.valuesOfTypeSyntax(o.decl, call.Args[0])), true
	case name == "append", name == "min", name == "max":
		return s.valuesOfAll(o, call.Args), true
	default:
		return nil, true
	}
	if isConversion(o.decl, call) {
		if isContainerSyntax(call.Fun) || !hasGap(o.with(call.Fun).typ()) && !s.isTraced(o.with(call.Fun).typ()) {
			return s.valuesOfTypeSyntax(o.decl, call.Fun), true
		}
		return s.valuesOfAll(o, call.Args), true
	}
	var values []value
	for _, callee := range s.callees(o.with(call.Fun)) {
		switch {
		case callee.kind == ownFunction:
			values = append(values, s.resultsOf(callee, o.result)...)
		case !callee.isLibrary():
			return nil, false
		case !knowledge.ReturnsGivenValues(callee.symbol):
			values = append(values, value{kind: libraryResult, symbol: callee.symbol})
		default:
			if _, isFunction := librarySymbol(o.decl, call.Fun); !isFunction {
				return nil, false // what a container holds was put there elsewhere
			}
			values = append(values, s.passedThrough(o, call)...)
		}
	}
	return values, true
}

// passedThrough returns the result of a generic function such as lo.Map: its
// arguments, and what those that are functions return.
func (s *search) passedThrough(o operand, call *ast.CallExpr) []value {
	var values []value
	for _, v := range s.valuesOfAll(o, call.Args) {
		values = append(values, v)
		if v.kind == ownFunction {
			values = append(values, s.resultsOf(v, 0)...)
		}
	}
	return values
}

func (s *search) valuesOfAll(o operand, exprs []ast.Expr) []value {
	var values []value
	for _, expr := range exprs {
		values = append(values, s.valuesOf(o.with(expr))...)
	}
	return values
}

// resultsOf returns the values of one result of an own function.
func (s *search) resultsOf(callee value, index int) []value {
	signature, body := reach.PartsOf(callee.function)
	results := fieldsOf(signature.Results)
	if index >= len(results) {
		return nil
	}
	result, home := results[index], operand{decl: callee.decl}
	// A deferred function can change a named result.
	if body == nil || result.name != nil || !s.isTraced(home.with(result.typ).typ()) {
		return s.valuesOfTypeSyntax(callee.decl, result.typ)
	}
	var values []value
	for _, stmt := range returnsIn(body) {
		if operands := operandsOf(callee.decl, stmt.Results, len(results)); index < len(operands) {
			values = append(values, s.valuesOf(operands[index])...)
		}
	}
	return values
}

// A field is one parameter or result. Its name may be nil.
type field struct {
	name *ast.Ident
	typ  ast.Expr
}

func fieldsOf(list *ast.FieldList) []field {
	if list == nil {
		return nil
	}
	var fields []field
	for _, group := range list.List {
		if len(group.Names) == 0 {
			fields = append(fields, field{typ: group.Type})
		}
		for _, name := range group.Names {
			fields = append(fields, field{name, group.Type})
		}
	}
	return fields
}

// returnsIn returns the return statements of a function, without those of the literals in it.
func returnsIn(body *ast.BlockStmt) []*ast.ReturnStmt {
	var returns []*ast.ReturnStmt
	ast.Inspect(body, func(node ast.Node) bool {
		if stmt, ok := node.(*ast.ReturnStmt); ok {
			returns = append(returns, stmt)
		}
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral
	})
	return returns
}
