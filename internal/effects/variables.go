package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/program"
)

// bindings say what one declaration stores in variables, whatever the order of its statements.
type bindings struct {
	// typedBy holds what a variable takes its type from. That of a range variable is the container.
	typedBy map[types.Object]operand
	stored  map[types.Object][]operand
	// escaped holds the variables that get values that are not in stored.
	escaped map[types.Object]bool
	// unchecked holds the names that are assigned to in code that go/types skipped.
	unchecked map[string]bool
}

func bindingsOf(decl *program.Decl) *bindings {
	b := &bindings{map[types.Object]operand{}, map[types.Object][]operand{}, map[types.Object]bool{}, map[string]bool{}}
	for node := range ast.Preorder(decl.Syntax()) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for i, from := range operandsOf(decl, node.Rhs, len(node.Lhs)) {
				b.bind(node.Lhs[i], from, true)
			}
		case *ast.ValueSpec:
			for i, from := range operandsOf(decl, node.Values, len(node.Names)) {
				b.bind(node.Names[i], from, node.Type == nil)
			}
		case *ast.RangeStmt:
			for _, target := range []ast.Expr{node.Key, node.Value} {
				b.bind(target, operand{decl: decl, expr: node.X}, true)
				b.escaped[b.assignedBy(decl, target)] = true
			}
		case *ast.TypeSwitchStmt:
			for _, clause := range node.Body.List {
				variable := decl.Info().Implicits[clause]
				b.typedBy[variable], b.escaped[variable] = operand{decl: decl, expr: switchedOn(node)}, true
			}
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				b.escaped[b.assignedBy(decl, node.X)] = true
			}
		case *ast.FuncLit:
			b.escapeAll(decl, node.Type.Params)
			b.escapeAll(decl, node.Type.Results)
		case *ast.FuncDecl:
			b.escapeAll(decl, node.Recv)
			b.escapeAll(decl, node.Type.Results)
		}
	}
	return b
}

func (b *bindings) bind(target ast.Expr, from operand, mayType bool) {
	object := b.assignedBy(from.decl, target)
	b.stored[object] = append(b.stored[object], from)
	if id, ok := target.(*ast.Ident); ok && mayType && from.decl.Info().Defs[id] != nil {
		b.typedBy[object] = from
	}
}

func (b *bindings) escapeAll(decl *program.Decl, list *ast.FieldList) {
	for _, f := range fieldsOf(list) {
		b.escaped[decl.Info().Defs[f.name]] = true
	}
}

// assignedBy returns the variable that x or pkg.X names, or nil.
func (b *bindings) assignedBy(decl *program.Decl, target ast.Expr) types.Object {
	var id *ast.Ident
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		id = target
	case *ast.SelectorExpr:
		id = target.Sel
	default:
		return nil
	}
	object := decl.Info().ObjectOf(id)
	if object == nil {
		b.unchecked[id.Name] = true
	}
	return object
}

// hasUnseenValues reports whether stored may lack some of what a variable is given.
func (b *bindings) hasUnseenValues(variable *types.Var) bool {
	named, isNamed := types.Unalias(variable.Type()).(*types.Named)
	mayTakeAddress := isNamed && named.NumMethods() > 0 // as the receiver of a method
	return b.escaped[variable] || b.unchecked[variable.Name()] || mayTakeAddress
}

// switchedOn returns x for switch v := x.(type).
func switchedOn(stmt *ast.TypeSwitchStmt) ast.Expr {
	for node := range ast.Preorder(stmt.Assign) {
		if assertion, ok := node.(*ast.TypeAssertExpr); ok && assertion.Type == nil {
			return assertion.X
		}
	}
	return nil
}

// traceVariable returns the values of a variable that decl uses.
func (s *search) traceVariable(decl *program.Decl, variable *types.Var) ([]value, bool) {
	if home := s.program.DeclOf(variable); home != nil {
		return s.traceGlobal(home, variable)
	}
	if !s.isOwn(variable) {
		return nil, false // a library's, through a dot import
	}
	b := s.index.bindings.get(decl, bindingsOf)
	if hasGap(variable.Type()) {
		if from, ok := b.typedBy[variable]; ok {
			return s.valuesOf(from), true
		}
		return s.valuesOfVariable(variable), true
	}
	arguments, ok := s.argumentsFor(decl, variable)
	if !ok || b.hasUnseenValues(variable) {
		return nil, false
	}
	return s.valuesOfOperands(slices.Concat(arguments, b.stored[variable])), true
}

func (s *search) traceGlobal(home *program.Decl, variable *types.Var) ([]value, bool) {
	spec, ok := home.Syntax().(*ast.ValueSpec)
	if !ok {
		return nil, false
	}
	var stored []operand
	if i, initial := slices.Index(home.Names, variable.Name()), operandsOf(home, spec.Values, len(spec.Names)); i < len(initial) {
		stored = append(stored, initial[i])
	}
	if hasGap(variable.Type()) {
		if spec.Type != nil {
			return s.valuesOfTypeSyntax(home, spec.Type), true
		}
		return s.valuesOfOperands(stored), true
	}
	for user := range s.users(home) {
		b := s.index.bindings.get(user, bindingsOf)
		if b.hasUnseenValues(variable) {
			return nil, false
		}
		stored = append(stored, b.stored[variable]...)
	}
	return s.valuesOfOperands(stored), true
}

func (s *search) valuesOfOperands(operands []operand) []value {
	var values []value
	for _, o := range operands {
		values = append(values, s.valuesOf(o)...)
	}
	return values
}

// argumentsFor returns what the callers of decl pass for a variable, if that is
// one of its parameters. It returns false unless all of them are in view.
func (s *search) argumentsFor(decl *program.Decl, variable *types.Var) ([]operand, bool) {
	if decl.Kind != token.FUNC {
		return nil, true
	}
	params := fieldsOf(decl.Func().Type.Params)
	index := slices.IndexFunc(params, func(f field) bool { return decl.Info().Defs[f.name] == variable })
	if index < 0 {
		return nil, true
	}
	if decl.IsMethod() && token.IsExported(decl.Names[0]) {
		return nil, false // a library may call it
	}
	var arguments []operand
	for user := range s.users(decl) {
		calls := map[*ast.Ident]*ast.CallExpr{}
		for node := range ast.Preorder(user.Syntax()) {
			if call, ok := node.(*ast.CallExpr); ok && !isMethodExpression(user, call.Fun) {
				calls[lastName(call.Fun)] = call
			}
		}
		for _, mention := range s.mentions(user, decl) {
			call := calls[mention]
			if call == nil {
				return nil, false
			}
			if operands := operandsOf(user, call.Args, len(params)); index < len(operands) && s.isReachable(user) {
				arguments = append(arguments, operands[index])
			}
		}
	}
	return arguments, true
}

// isMethodExpression reports whether a callee is T.method, whose first argument is the receiver.
func isMethodExpression(decl *program.Decl, callee ast.Expr) bool {
	selector, _ := ast.Unparen(callee).(*ast.SelectorExpr)
	selection := decl.Info().Selections[selector]
	return selection != nil && selection.Kind() == types.MethodExpr
}

func lastName(callee ast.Expr) *ast.Ident {
	switch callee := withoutIndex(callee).(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	}
	return nil
}
