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

// leadersStore returns a store to a variable, or to what it refers to, if there is one and only the leader makes any but of zero.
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

func (f *flag) isLeaders(variable *types.Var) bool {
	sources, areAll := f.sourcesOf(variable)
	refers := isReference(variable.Type())
	for _, source := range sources {
		areAll = areAll && (refers && f.joins(source) || !refers && f.stores(source, source.Expr))
	}
	for _, use := range f.Index.Uses(f.Root, variable) {
		areAll = areAll && f.allows(use, refers)
	}
	return areAll
}

func isReference(typ types.Type) bool {
	switch typ.Underlying().(type) {
	case *types.Pointer, *types.Chan:
		return true
	}
	return false
}

// sourcesOf returns each expression that a variable is given.
func (s *Search) sourcesOf(variable *types.Var) (sources []reach.Mention, areAll bool) {
	home := s.Root.Program.DeclAt(variable.Pos())
	if home == nil || home.File.Pkg.IsLibrary() {
		return nil, false
	}
	if kind := variable.Kind(); kind == types.ParamVar || kind == types.RecvVar {
		if sources, areAll = s.argumentsFor(variable); !areAll {
			return nil, false
		}
	}
	areAll = true
	add := func(at reach.Mention, targets int, values []ast.Expr, i int) {
		if at.Expr = nil; targets == len(values) {
			at.Expr = values[i]
			sources = append(sources, at)
		}
		areAll = areAll && (at.Expr != nil || len(values) == 0)
	}
	ast.PreorderStack(home.Syntax(), nil, func(node ast.Node, stack []ast.Node) bool {
		if spec, ok := node.(*ast.ValueSpec); ok {
			declares := func(id *ast.Ident) bool {
				return id.Name == variable.Name() && (node == home.Syntax() || reach.VariableOf(home, id) == variable)
			}
			if i := slices.IndexFunc(spec.Names, declares); i >= 0 {
				add(reach.Mention{In: home, Enclosing: append(slices.Clone(stack), spec)}, len(spec.Names), spec.Values, i)
			}
		}
		return true
	})
	for _, use := range s.Index.Uses(s.Root, variable) {
		switch parent := parentOf(use).(type) {
		case *ast.AssignStmt:
			if i := slices.Index(parent.Lhs, use.Expr); i >= 0 {
				add(use, len(parent.Lhs), parent.Rhs, i)
			}
		case *ast.KeyValueExpr:
			if parent.Key == use.Expr && variable.IsField() {
				add(use, 1, []ast.Expr{parent.Value}, 0)
			}
		case *ast.RangeStmt:
			areAll = areAll && parent.X == use.Expr
		}
	}
	return sources, areAll && (len(sources) > 0 || !isReference(variable.Type()))
}

// argumentsFor returns what the callers of a declared function pass for a parameter.
func (s *Search) argumentsFor(param *types.Var) (arguments []reach.Mention, areAll bool) {
	home := s.Root.Program.DeclAt(param.Pos())
	if home == nil || home.Func() == nil {
		return nil, false
	}
	params := paramsOf(home, home.Func().Type)
	i := slices.Index(params, param)
	for _, caller := range s.Index.Callers(s.Root, home) {
		call, ok := parentOf(caller).(*ast.CallExpr)
		if i < 0 || !ok || call.Fun != caller.Expr || len(call.Args) != len(params) {
			return nil, false
		}
		caller.Expr = call.Args[i]
		arguments = append(arguments, caller)
	}
	return arguments, len(arguments) > 0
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
	switch parent := parentOf(use).(type) {
	case *ast.ParenExpr:
		return f.allows(outward(use), refers)
	case *ast.StarExpr:
		if assign, ok := parentOf(outward(use)).(*ast.AssignStmt); ok && slices.Contains(assign.Lhs, ast.Expr(parent)) {
			return len(assign.Lhs) == 1 && f.stores(use, assign.Rhs[0])
		}
		return f.allows(outward(use), false)
	case *ast.UnaryExpr:
		return parent.Op != token.AND || f.allows(outward(use), true)
	case *ast.SelectorExpr:
		method := outward(use)
		call, _ := parentOf(method).(*ast.CallExpr)
		if call != nil && call.Fun != method.Expr {
			call = nil
		}
		return f.allowsAtomic(method, parent, call)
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
	switch parent := parentOf(use).(type) {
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
		params := paramsOf(callee, callee.Func().Type)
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
			if sources, areAll := f.sourcesOf(param); areAll {
				return !slices.ContainsFunc(sources, func(source reach.Mention) bool { return !f.stores(source, source.Expr) })
			}
		}
	}
	who := f.audienceOf(at)
	if who == leader && !f.set.IsValid() {
		f.set = at.Expr.Pos()
	}
	return who != anybody
}

func builtinName(at reach.Mention, call *ast.CallExpr) string {
	id, _ := call.Fun.(*ast.Ident)
	if builtin, ok := at.In.Info().Uses[id].(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}
