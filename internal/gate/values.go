package gate

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// A value is what an expression yields on a standby. False and nil are 0. True, an error and a function are 1.
type value struct {
	known  bool
	number int64
}

func truth(holds bool) value {
	if holds {
		return value{known: true, number: 1}
	}
	return value{known: true}
}

func (v value) isTrue() bool  { return v.known && v.number != 0 }
func (v value) isFalse() bool { return v.known && v.number == 0 }

// common returns the one value that all have, if they do.
func common(values []value) value {
	for _, v := range values {
		if v != values[0] {
			return value{}
		}
	}
	return cmp.Or(values...)
}

func constantOf(decl *program.Decl, expr ast.Expr) value {
	switch typed := decl.Info().Types[expr]; {
	case typed.IsNil():
		return truth(false)
	case typed.Value == nil:
	case typed.Value.Kind() == constant.Bool:
		return truth(constant.BoolVal(typed.Value))
	case typed.Value.Kind() == constant.Int:
		number, exact := constant.Int64Val(typed.Value)
		return value{exact, number}
	}
	// go/types gives no value to the arguments of a function that it does not know.
	id, _ := expr.(*ast.Ident)
	if literal, ok := expr.(*ast.BasicLit); ok && literal.Kind == token.INT {
		number, exact := constant.Int64Val(constant.MakeFromLiteral(literal.Value, token.INT, 0))
		return value{exact, number}
	} else if decl.Info().Uses[id] == types.Universe.Lookup("nil") {
		return truth(false)
	}
	return value{}
}

func (f *frame) eval(expr ast.Expr) value {
	expr = ast.Unparen(expr)
	if v := constantOf(f.decl, expr); v.known {
		return v
	}
	switch expr := expr.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return f.read(expr)
	case *ast.StarExpr:
		return f.readFlag(expr.X)
	case *ast.UnaryExpr:
		if operand := f.eval(expr.X); expr.Op == token.NOT && operand.known {
			return truth(operand.isFalse())
		}
	case *ast.BinaryExpr:
		return f.binary(expr)
	case *ast.CallExpr:
		return f.call(expr.Fun, expr.Args)
	case *ast.FuncLit:
		return truth(true)
	}
	return value{}
}

func (f *frame) binary(expr *ast.BinaryExpr) value {
	x, y := f.eval(expr.X), f.eval(expr.Y)
	switch {
	case expr.Op == token.LAND && (x.isFalse() || y.isFalse()):
		return truth(false)
	case expr.Op == token.LOR && (x.isTrue() || y.isTrue()):
		return truth(true)
	case !x.known || !y.known:
		return value{}
	case expr.Op == token.LAND || expr.Op == token.LOR:
		return x
	}
	_, isPlain := f.decl.Info().TypeOf(expr.X).(*types.Basic)
	// Two errors are both 1, and need not be equal.
	if expr.Op.Precedence() != token.EQL.Precedence() || !isPlain && x.isTrue() && y.isTrue() {
		return value{}
	}
	return truth(constant.Compare(constant.MakeInt64(x.number), expr.Op, constant.MakeInt64(y.number)))
}

// read evaluates a name or a selector.
func (f *frame) read(expr ast.Expr) value {
	variable := reach.VariableOf(f.decl, expr)
	if v, isLocal := f.locals[variable]; isLocal {
		return v
	}
	if variable == nil {
		if functionOf(f.decl, expr) != nil {
			return truth(true)
		}
		return value{}
	}
	switch typ := variable.Type().Underlying().(type) {
	case *types.Basic:
		if typ.Info()&(types.IsBoolean|types.IsInteger) != 0 {
			return f.readFlag(expr)
		}
	case *types.Signature, *types.Interface:
		if !f.Index.Sources(f.Root, variable).MayBeZero {
			return f.eachSource(variable, (*frame).eval)
		}
	}
	return value{}
}

// eachSource returns the result that all the expressions which a variable is given have in common.
func (f *frame) eachSource(variable *types.Var, apply func(*frame, ast.Expr) value) value {
	sources := f.Index.Sources(f.Root, variable)
	if sources.HasOthers || !f.spend() {
		return value{}
	}
	var values []value
	for _, source := range sources.Values {
		values = append(values, apply(&frame{Search: f.Search, decl: source.In}, source.Expr))
	}
	return common(values)
}

// readFlag returns zero if only the leader sets what an expression names or points to.
func (f *frame) readFlag(expr ast.Expr) value {
	if address, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok && address.Op == token.AND {
		expr = address.X
	}
	var set token.Pos
	if variable := reach.VariableOf(f.decl, expr); variable != nil {
		set = f.leadersStore(variable)
	} else if isElected(f.decl, expr) {
		set = expr.Pos()
	}
	f.cause = cmp.Or(f.cause, set)
	return value{known: set.IsValid()}
}

func (f *frame) call(function ast.Expr, args []ast.Expr) value {
	function = ast.Unparen(function)
	if literal, ok := function.(*ast.FuncLit); ok {
		return f.enter(f.decl, literal, args).result()
	}
	if callee := f.ownFunction(f.decl, function); callee != nil {
		return f.enter(callee, callee.Syntax(), args).result()
	}
	if variable := reach.VariableOf(f.decl, function); variable != nil && len(args) == 0 {
		return f.eachSource(variable, func(at *frame, source ast.Expr) value { return at.call(source, nil) })
	}
	pkg, name := libraryName(f.decl, function)
	method, isSelector := function.(*ast.SelectorExpr)
	switch {
	case pkg == "sync/atomic" && strings.HasPrefix(name, "Load") && len(args) == 1:
		return f.readFlag(args[0])
	case pkg == "sync/atomic" && name == "Load" && isSelector:
		return f.readFlag(method.X)
	case pkg == knowledge.LeaderElection && name == "IsLeader":
		f.cause = cmp.Or(f.cause, function.Pos())
		return truth(false)
	case pkg == "errors" && name == "New", pkg == "fmt" && name == "Errorf", pkg == "github.com/pkg/errors" && (name == "New" || name == "Errorf"):
		return truth(true)
	case isSelector && len(args) == 0 && functionOf(f.decl, method) != nil:
		return f.dispatch(method.X, functionOf(f.decl, method))
	}
	return value{}
}

// dispatch calls a method without arguments on all that an interface may hold.
func (f *frame) dispatch(receiver ast.Expr, method *types.Func) value {
	typ := f.decl.Info().TypeOf(receiver)
	if typ == nil {
		return value{}
	}
	if variable := reach.VariableOf(f.decl, receiver); variable != nil && types.IsInterface(typ) {
		return f.eachSource(variable, func(at *frame, source ast.Expr) value { return at.dispatch(source, method) })
	}
	found, _, _ := types.LookupFieldOrMethod(typ, true, method.Pkg(), method.Name())
	function, _ := found.(*types.Func)
	if callee := f.declOf(function); callee != nil {
		return f.enter(callee, callee.Syntax(), nil).result()
	}
	return value{}
}
