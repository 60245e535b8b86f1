package effects

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// A handover passes an operand to a library, to unknown code, or into an own interface.
type handover struct {
	operand
	to value
	// at is the call, literal or statement that does so.
	at token.Pos
	// isCalled is set if the operand is taken as a function, even where it has no type.
	isCalled bool
	// kept is set if it is stored in a library's variable, from which anything may run it.
	kept bool
}

// interfaceType returns the own interface that the operand is converted to.
func (h handover) interfaceType() (*types.Interface, bool) {
	if h.to.kind != ownValue {
		return nil, false
	}
	target, ok := h.to.typ.Underlying().(*types.Interface)
	return target, ok
}

// handoversIn returns the handovers of a declaration, in source order.
func (s *search) handoversIn(decl *program.Decl) []handover {
	var all []handover
	here := operand{decl: decl}
	for node := range ast.Preorder(decl.Syntax()) {
		switch node := node.(type) {
		case *ast.CallExpr:
			all = append(all, s.inCall(decl, node)...)
		case *ast.CompositeLit:
			all = append(all, s.inLiteral(decl, node)...)
		case *ast.AssignStmt:
			all = append(all, s.inAssignment(decl, node)...)
		case *ast.ValueSpec:
			for _, from := range operandsOf(decl, node.Values, len(node.Names)) {
				all = append(all, s.toTypeSyntax(from, node.Type)...)
			}
		case *ast.SendStmt:
			if channel, ok := here.with(node.Chan).typ().Underlying().(*types.Chan); ok && !hasGap(channel) {
				all = append(all, s.toType(here.with(node.Value), channel.Elem())...)
			} else {
				all = append(all, handOver(here.with(node.Value), s.valuesOf(here.with(node.Chan)), node.Pos())...)
			}
		case *ast.TypeAssertExpr:
			all = append(all, s.toTypeSyntax(here.with(node.X), node.Type)...)
		case *ast.TypeSwitchStmt:
			for _, clause := range node.Body.List {
				for _, typ := range clause.(*ast.CaseClause).List {
					all = append(all, s.toTypeSyntax(here.with(switchedOn(node)), typ)...)
				}
			}
		case *ast.FuncDecl, *ast.FuncLit:
			all = append(all, s.inReturns(decl, node)...)
		}
	}
	return all
}

func handOver(from operand, targets []value, at token.Pos) []handover {
	var all []handover
	for _, to := range targets {
		if to.kind != ownFunction && (to.kind != ownValue || types.IsInterface(to.typ)) {
			all = append(all, handover{operand: from, to: to, at: at, isCalled: isFunction(from.typ())})
		}
	}
	return all
}

// toType returns the handover, if any, in converting an operand to a type.
func (s *search) toType(from operand, typ types.Type) []handover {
	_, isLibrary := s.libraryType(typ)
	_, isParameter := types.Unalias(typ).(*types.TypeParam)
	isOwnInterface := types.IsInterface(typ) && !isEmptyInterface(typ) && !isParameter
	if !isLibrary && !isOwnInterface || types.Identical(from.typ(), typ) {
		return nil
	}
	return handOver(from, s.valuesOfType(typ), from.expr.Pos())
}

// toTypeSyntax is toType for a type that go/types may not have worked out.
func (s *search) toTypeSyntax(from operand, typ ast.Expr) []handover {
	if typ == nil {
		return nil
	}
	if known := from.with(typ).typ(); !hasGap(known) {
		return s.toType(from, known)
	}
	switch withoutIndex(typ).(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.InterfaceType:
		return handOver(from, s.valuesOfTypeSyntax(from.decl, typ), from.expr.Pos())
	}
	return nil
}

// toVariable is toType for a parameter or a field.
func (s *search) toVariable(from operand, variable *types.Var, typ types.Type) []handover {
	if types.Unalias(typ) == types.Typ[types.Invalid] {
		return handOver(from, s.valuesOfVariable(variable), from.expr.Pos())
	}
	return s.toType(from, typ)
}

func (s *search) inCall(decl *program.Decl, call *ast.CallExpr) []handover {
	here := operand{decl: decl}
	var all []handover
	switch {
	case !mayHoldCode(decl, call.Args):
	case isConversion(decl, call):
		return s.toTypeSyntax(here.with(call.Args[0]), call.Fun)
	case builtinName(decl, call) == "append":
		list := here.with(call.Args[0])
		for _, arg := range call.Args[1:] {
			if slice, ok := list.typ().Underlying().(*types.Slice); ok && !hasGap(slice) {
				all = append(all, s.toType(here.with(arg), slice.Elem())...)
			} else {
				all = append(all, handOver(here.with(arg), s.valuesOf(list), call.Pos())...)
			}
		}
	case builtinName(decl, call) == "":
		return s.argumentsOf(decl, call, s.callees(here.with(call.Fun)))
	}
	return all
}

// mayHoldCode reports whether any of some expressions is more than a number, a string or the like.
func mayHoldCode(decl *program.Decl, exprs []ast.Expr) bool {
	for _, expr := range exprs {
		if basic, ok := decl.Info().TypeOf(expr).(*types.Basic); !ok || hasGap(basic) {
			return true
		}
	}
	return false
}

// argumentsOf returns the handovers of a call's arguments.
func (s *search) argumentsOf(decl *program.Decl, call *ast.CallExpr, callees []value) []handover {
	here := operand{decl: decl}
	signature, _ := here.with(call.Fun).typ().Underlying().(*types.Signature)
	count := len(call.Args)
	if count == 1 {
		if tuple, ok := decl.Info().TypeOf(call.Args[0]).(*types.Tuple); ok {
			count = tuple.Len()
		}
	}
	var all []handover
	for i, argument := range operandsOf(decl, call.Args, count) {
		variable, typ := parameterAt(signature, i)
		takesFunction := isFunction(argument.typ()) || variable != nil && isFunction(typ)
		for _, callee := range callees {
			switch {
			case callee.isLibrary():
				mayBeFunction := knowledge.RepeatsFunction(callee.symbol) && variable == nil && hasGap(argument.typ())
				all = append(all, handover{operand: argument, to: callee, at: call.Pos(), isCalled: takesFunction || mayBeFunction})
			case callee.kind == ownFunction && variable == nil:
				all = append(all, s.toParameterOf(callee, i, argument)...)
			case callee.kind != ownFunction && (takesFunction || variable == nil || isEmptyInterface(typ)):
				// The callee may be time.AfterFunc, held in a field.
				all = append(all, handover{operand: argument, to: unknown(), at: call.Pos(), isCalled: takesFunction})
			}
		}
		if variable != nil && s.isOwn(variable) {
			all = append(all, s.toVariable(argument, variable, typ)...)
		}
	}
	return all
}

// toParameterOf is toVariable for a call that go/types could not resolve.
func (s *search) toParameterOf(callee value, index int, argument operand) []handover {
	signature, _ := reach.PartsOf(callee.function)
	params := fieldsOf(signature.Params)
	if len(params) == 0 {
		return nil
	}
	var targets []value
	for _, target := range s.valuesOfTypeSyntax(callee.decl, params[min(index, len(params)-1)].typ) {
		if target.kind != unknownValue {
			targets = append(targets, target)
		}
	}
	return handOver(argument, targets, argument.expr.Pos())
}

// parameterAt returns the parameter that takes an argument, and the type that it is converted to.
func parameterAt(signature *types.Signature, index int) (*types.Var, types.Type) {
	if signature == nil {
		return nil, nil
	}
	last := signature.Params().Len() - 1
	if signature.Variadic() && index >= last {
		if slice, ok := signature.Params().At(last).Type().(*types.Slice); ok {
			return signature.Params().At(last), slice.Elem()
		}
	}
	if index > last {
		return nil, nil
	}
	return signature.Params().At(index), signature.Params().At(index).Type()
}

func (s *search) inAssignment(decl *program.Decl, stmt *ast.AssignStmt) []handover {
	var all []handover
	for i, from := range operandsOf(decl, stmt.Rhs, len(stmt.Lhs)) {
		target := from.with(ast.Unparen(stmt.Lhs[i]))
		if id, ok := target.expr.(*ast.Ident); ok && decl.Info().Uses[id] == nil {
			continue // a new variable has the operand's own type
		}
		if symbol, ok := librarySymbol(decl, target.expr); ok {
			all = append(all, handover{from, value{kind: libraryName, symbol: symbol}, stmt.Pos(), isFunction(from.typ()), true})
			continue
		}
		all = append(all, s.toTarget(from, target)...)
	}
	return all
}

// toTarget returns the handover in an assignment to a variable, a field or an element.
func (s *search) toTarget(from, target operand) []handover {
	var holder ast.Expr
	switch expr := target.expr.(type) {
	case *ast.SelectorExpr:
		if object := target.decl.Info().Uses[expr.Sel]; object == nil || !s.isOwn(object) {
			holder = expr.X
		}
	case *ast.IndexExpr:
		if _, isLibrary := s.libraryType(target.with(expr.X).typ()); isLibrary {
			holder = expr.X
		}
	}
	var targets []value
	if holder != nil {
		for _, v := range s.valuesOf(target.with(holder)) {
			if v.kind == ownValue && hasGap(target.typ()) {
				return handOver(from, s.valuesOf(target), target.expr.Pos())
			}
			targets = append(targets, v)
		}
		return handOver(from, targets, target.expr.Pos())
	}
	if hasGap(target.typ()) {
		return handOver(from, s.valuesOf(target), target.expr.Pos())
	}
	return s.toType(from, target.typ())
}

func (s *search) inReturns(decl *program.Decl, function ast.Node) []handover {
	signature, body := reach.PartsOf(function)
	results := fieldsOf(signature.Results)
	if body == nil || len(results) == 0 {
		return nil
	}
	var all []handover
	for _, stmt := range returnsIn(body) {
		for i, from := range operandsOf(decl, stmt.Results, len(results)) {
			all = append(all, s.toTypeSyntax(from, results[i].typ)...)
		}
	}
	return all
}
