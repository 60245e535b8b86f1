package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/program"
)

// Sources are the expressions that a variable, parameter or field is given.
type Sources struct {
	// Values holds them all, unless HasOthers is set. It then has what the others come from, where that is in view.
	Values    []Mention
	HasOthers bool
	// MayBeZero is set if the variable can exist without having been given any.
	MayBeZero bool
}

// Sources returns what root and its imports give a variable by its name. Stores through a pointer to it are not among them.
func (x *Index) Sources(root *program.Package, variable *types.Var) Sources {
	home := root.Program.DeclAt(variable.Pos())
	if home == nil || home.File.Pkg.IsLibrary() {
		return Sources{HasOthers: true}
	}
	var s Sources
	switch variable.Kind() {
	case types.ParamVar:
		s.addArguments(x, root, home, variable)
	case types.RecvVar:
		s.HasOthers = true
	case types.FieldVar:
		s.addLiterals(x, root, home, variable)
	default:
		s.addDeclaration(home, variable)
	}
	for _, use := range x.Uses(root, variable) {
		switch parent := use.Parent().(type) {
		case *ast.AssignStmt:
			if i := slices.Index(parent.Lhs, use.Expr); i >= 0 {
				s.add(use, len(parent.Lhs), parent.Rhs, i)
			}
		case *ast.KeyValueExpr:
			if parent.Key == use.Expr && variable.IsField() {
				s.Values = append(s.Values, use.Beside(parent.Value))
			}
		case *ast.RangeStmt:
			if parent.X != use.Expr {
				s.Values, s.HasOthers = append(s.Values, use.Beside(parent.X)), true
			}
		}
	}
	return s
}

// add notes the value for one of several targets, which may all be results of one call.
func (s *Sources) add(at Mention, targets int, values []ast.Expr, i int) {
	switch len(values) {
	case targets:
		s.Values = append(s.Values, at.Beside(values[i]))
	case 0:
		s.MayBeZero = true
	default:
		s.Values, s.HasOthers = append(s.Values, at.Beside(values[0])), true
	}
}

func (s *Sources) addDeclaration(home *program.Decl, variable *types.Var) {
	s.MayBeZero = variable.Kind() == types.ResultVar
	ast.PreorderStack(home.Syntax(), nil, func(node ast.Node, stack []ast.Node) bool {
		spec, ok := node.(*ast.ValueSpec)
		if !ok {
			return true
		}
		for i, id := range spec.Names {
			if id.Name == variable.Name() && (node == home.Syntax() || VariableOf(home, id) == variable) {
				s.add(Mention{In: home, Enclosing: append(slices.Clone(stack), spec)}, len(spec.Names), spec.Values, i)
			}
		}
		return true
	})
}

func (s *Sources) addArguments(x *Index, root *program.Package, home *program.Decl, param *types.Var) {
	var params []*types.Var
	if home.Func() != nil {
		params = ParamsOf(home, home.Func().Type)
	}
	i := slices.Index(params, param)
	if i < 0 { // it is a literal's
		s.HasOthers = true
		return
	}
	callers := x.Callers(root, home)
	s.HasOthers = len(callers) == 0
	for _, caller := range callers {
		if call := caller.Call(); call != nil && len(call.Args) == len(params) {
			s.Values = append(s.Values, caller.Beside(call.Args[i]))
		} else {
			s.HasOthers = true
		}
	}
}

// addLiterals notes what the literals of a field's struct give it without naming it: a value by position, or zero.
func (s *Sources) addLiterals(x *Index, root *program.Package, home *program.Decl, field *types.Var) {
	var literals []Mention
	if home.Kind == token.TYPE {
		for _, mention := range x.mentionsBelow(root, Name{home, home.Names[0]}, false) {
			if literal, ok := mention.Parent().(*ast.CompositeLit); ok && literal.Type == mention.Expr {
				literals = append(literals, mention.Outward())
			}
		}
	}
	s.MayBeZero = len(literals) == 0
	for _, at := range literals {
		fields, _ := underlying(at.In.Info(), at.Expr).(*types.Struct)
		isGiven := false
		for i, element := range at.Expr.(*ast.CompositeLit).Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				isGiven = isGiven || VariableOf(at.In, pair.Key) == field
			} else if fields != nil && i < fields.NumFields() && fields.Field(i) == field {
				s.Values, isGiven = append(s.Values, at.Beside(element)), true
			}
		}
		s.MayBeZero = s.MayBeZero || !isGiven
	}
}

// IsShared reports whether one function may assign to a variable, or to an element of it, and another read it.
func (x *Index) IsShared(root *program.Package, variable *types.Var) bool {
	isAssigned, isApart := false, variable.IsField()
	for _, use := range x.Uses(root, variable) {
		function := use.Func()
		isApart = isApart || variable.Pos() < function.Pos() || function.End() <= variable.Pos()
		if element, ok := use.Parent().(*ast.IndexExpr); ok && element.X == use.Expr {
			use = use.Outward()
		}
		switch parent := use.Parent().(type) {
		case *ast.AssignStmt:
			isAssigned = isAssigned || parent.Tok != token.DEFINE && slices.Contains(parent.Lhs, use.Expr)
		case *ast.IncDecStmt:
			isAssigned = true
		}
	}
	return isAssigned && isApart
}

// PartsOf returns the signature and body of a function declaration or literal.
func PartsOf(function ast.Node) (*ast.FuncType, *ast.BlockStmt) {
	if literal, ok := function.(*ast.FuncLit); ok {
		return literal.Type, literal.Body
	}
	declared := function.(*ast.FuncDecl)
	return declared.Type, declared.Body
}

// ParamsOf returns the parameters of a function of decl, with nil for one that has no name.
func ParamsOf(decl *program.Decl, signature *ast.FuncType) (params []*types.Var) {
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			params = append(params, VariableOf(decl, name))
		}
		if len(field.Names) == 0 {
			params = append(params, nil)
		}
	}
	return params
}
