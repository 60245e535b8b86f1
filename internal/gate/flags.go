package gate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/reach"
)

// A flag is a bool, a number or a channel, with all the variables that may point to it.
type flag struct {
	*Search
	variables []*types.Var
	// set is the first store of the leader's.
	set token.Pos
}

// leadersStore returns where the leader sets a variable, or what it refers to. It returns NoPos if anybody else may store more than zero.
func (s *Search) leadersStore(variable *types.Var) token.Pos {
	if pos, known := s.setters[variable]; known {
		return pos
	}
	f := &flag{Search: s, variables: []*types.Var{variable}}
	for i := 0; i < len(f.variables); i++ {
		if !s.spend() || !f.isLeaders(f.variables[i]) {
			f.set = token.NoPos
			break
		}
	}
	s.setters[variable] = f.set
	return f.set
}

// isLeaders reports whether all that one variable is given, and all its uses, leave the flag to the leader.
func (f *flag) isLeaders(variable *types.Var) bool {
	sources, refers := f.Index.Sources(f.Root, variable), isReference(variable.Type())
	if sources.HasOthers || refers && len(sources.Values) == 0 || isSetWithoutName(variable) {
		return false
	}
	for _, source := range sources.Values {
		if refers && !f.joins(source) || !refers && !f.stores(source, source.Expr) {
			return false
		}
	}
	for _, use := range f.Index.Uses(f.Root, variable) {
		if !f.allows(use, refers) {
			return false
		}
	}
	return true
}

// isSetWithoutName reports whether a promoted method, or a decoder, can store to a field.
func isSetWithoutName(variable *types.Var) bool {
	_, isPlain := variable.Type().Underlying().(*types.Basic)
	return variable.Embedded() || variable.IsField() && variable.Exported() && isPlain
}

func isReference(typ types.Type) bool {
	switch typ.Underlying().(type) {
	case *types.Pointer, *types.Chan:
		return true
	}
	return false
}

// joins adds the variable that a pointer or a channel comes from, unless it is a new one.
func (f *flag) joins(source reach.Mention) bool {
	expr := ast.Unparen(source.Expr)
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND {
		if literal, isNew := address.X.(*ast.CompositeLit); isNew {
			return len(literal.Elts) == 0
		}
		expr = address.X
	}
	if isElected(source.In, expr) {
		f.set = expr.Pos()
		return true
	}
	if call, ok := expr.(*ast.CallExpr); ok {
		isType := len(call.Args) > 0 && source.In.Info().Types[call.Args[0]].IsType()
		return builtinName(source, call) == "make" || builtinName(source, call) == "new" && isType
	}
	return source.In.Info().Types[expr].IsNil() || f.add(reach.VariableOf(source.In, expr))
}

func (f *flag) add(variable *types.Var) bool {
	if variable != nil && !slices.Contains(f.variables, variable) {
		f.variables = append(f.variables, variable)
	}
	return variable != nil
}

// allows reports whether a use leaves the flag to the leader. refers is set if it yields a way to the flag, and not a copy.
func (f *flag) allows(use reach.Mention, refers bool) bool {
	switch parent := use.Parent().(type) {
	case *ast.ParenExpr:
		return f.allows(use.Outward(), refers)
	case *ast.StarExpr:
		if assign, ok := use.Outward().Parent().(*ast.AssignStmt); ok && slices.Contains(assign.Lhs, ast.Expr(parent)) {
			return len(assign.Lhs) == 1 && f.stores(use, assign.Rhs[0])
		}
		return f.allows(use.Outward(), false)
	case *ast.UnaryExpr:
		return parent.Op != token.AND || f.allows(use.Outward(), true)
	case *ast.SelectorExpr:
		method := use.Outward()
		return f.allowsAtomic(method, parent, method.Call())
	case *ast.IncDecStmt:
		return f.stores(use, nil)
	case *ast.SendStmt:
		return parent.Chan == use.Expr && f.stores(use, nil) || !refers
	case *ast.BinaryExpr, *ast.RangeStmt:
		return true
	}
	return !refers || f.allowsHandover(use)
}

// allowsAtomic judges a function or method of sync/atomic. call is nil if it is only named.
func (f *flag) allowsAtomic(use reach.Mention, function ast.Expr, call *ast.CallExpr) bool {
	pkg, name := libraryName(use.In, function)
	if pkg != "sync/atomic" {
		return false
	}
	return strings.HasPrefix(name, "Load") || call != nil && len(call.Args) > 0 && f.stores(use, call.Args[len(call.Args)-1])
}

// allowsHandover follows a pointer or a channel to the variable that gets it.
func (f *flag) allowsHandover(use reach.Mention) bool {
	switch parent := use.Parent().(type) {
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, use.Expr)
		return i < 0 || len(parent.Lhs) == len(parent.Rhs) && f.add(reach.VariableOf(use.In, parent.Lhs[i]))
	case *ast.KeyValueExpr:
		field := reach.VariableOf(use.In, parent.Key)
		return parent.Key == use.Expr || field != nil && field.IsField() && f.add(field)
	case *ast.CallExpr:
		if builtinName(use, parent) == "close" {
			return f.stores(use, nil)
		}
		callee := f.ownFunction(use.In, parent.Fun)
		if callee == nil {
			return f.allowsAtomic(use, parent.Fun, parent)
		}
		params := reach.ParamsOf(callee, callee.Func().Type)
		return len(params) == len(parent.Args) && f.add(params[slices.Index(parent.Args, use.Expr)])
	}
	return false
}

// stores reports whether a store is of zero, or is the leader's. value is nil if it is not known.
func (f *flag) stores(at reach.Mention, value ast.Expr) bool {
	if value != nil {
		if constantOf(at.In, value).isFalse() {
			return true
		}
		// A setter stores what each of its callers passes.
		if param := reach.VariableOf(at.In, value); param != nil && param.Kind() == types.ParamVar && f.spend() {
			if sources := f.Index.Sources(f.Root, param); !sources.HasOthers {
				return f.storesEach(sources.Values)
			}
		}
	}
	who := f.audienceOf(at)
	if who == leader && !f.set.IsValid() {
		f.set = at.Expr.Pos()
	}
	return who != anybody
}

func (f *flag) storesEach(values []reach.Mention) bool {
	for _, value := range values {
		if !f.stores(value, value.Expr) {
			return false
		}
	}
	return true
}

func builtinName(at reach.Mention, call *ast.CallExpr) string {
	id, _ := call.Fun.(*ast.Ident)
	if builtin, ok := at.In.Info().Uses[id].(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}
