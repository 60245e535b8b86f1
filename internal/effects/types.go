package effects

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

func isFunction(typ types.Type) bool {
	_, ok := typ.Underlying().(*types.Signature)
	return ok
}

// hasGap reports whether go/types could not work out a type, or that of its elements.
func hasGap(typ types.Type) bool {
	typ = types.Unalias(typ)
	if container, ok := typ.(interface{ Elem() types.Type }); ok {
		return hasGap(container.Elem())
	}
	return typ == types.Typ[types.Invalid]
}

// libraryType returns the name of a type that a library declares.
func (s *search) libraryType(typ types.Type) (knowledge.Symbol, bool) {
	named, ok := types.Unalias(typ).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || s.isOwn(named.Obj()) {
		return knowledge.Symbol{}, false
	}
	return knowledge.Symbol{Pkg: knowledge.Canonical(named.Obj().Pkg().Path()), Name: named.Obj().Name()}, true
}

func (s *search) isOwn(object types.Object) bool {
	decl := s.program.DeclAt(object.Pos())
	return decl != nil && !decl.File.Pkg.IsLibrary()
}

// isTraced reports whether the type alone says too little about the code in a value.
func (s *search) isTraced(typ types.Type) bool {
	_, isLibrary := s.libraryType(typ)
	_, isParameter := types.Unalias(typ).(*types.TypeParam)
	return !isLibrary && !isError(typ) && (isFunction(typ) || types.IsInterface(typ) && !isParameter)
}

func isError(typ types.Type) bool { return types.Unalias(typ) == types.Universe.Lookup("error").Type() }

// valuesOfType returns all that a value of a type may be.
func (s *search) valuesOfType(typ types.Type) []value {
	if symbol, ok := s.libraryType(typ); ok {
		_, isStruct := typ.Underlying().(*types.Struct)
		return []value{{kind: libraryInstance, symbol: symbol, concrete: isStruct}}
	}
	switch typ := types.Unalias(typ).(type) {
	case *types.Basic:
		if !hasGap(typ) {
			return nil
		}
	case *types.Pointer:
		return pointersTo(s.valuesOfType(typ.Elem()))
	case interface{ Elem() types.Type }:
		if isEmptyInterface(typ.Elem()) {
			return nil // a document, such as a chart's values
		}
		return s.valuesOfType(typ.Elem())
	case *types.TypeParam:
		// Own code that is used as a type argument passes through no conversion.
		if symbol, ok := s.libraryType(typ.Constraint()); ok && knowledge.CustodyOf(symbol) != knowledge.RunsLater {
			return []value{{kind: libraryInstance, symbol: symbol}}
		}
	case *types.Named:
		return s.valuesOfNamed(typ)
	case *types.Struct, *types.Interface:
		if !isEmptyInterface(typ) {
			return []value{{kind: ownValue, typ: typ}}
		}
	}
	return []value{unknown()}
}

// pointersTo notes that values are behind a pointer, which has methods only if it is to a concrete type.
func pointersTo(values []value) []value {
	for i := range values {
		values[i].concrete = values[i].kind == libraryInstance
	}
	return values
}

func (s *search) valuesOfNamed(typ *types.Named) []value {
	if isError(typ) {
		return []value{{kind: libraryInstance, symbol: knowledge.Symbol{Pkg: "errors", Name: "error"}}}
	}
	values := []value{{kind: ownValue, typ: typ}}
	held := typ.Underlying()
	if container, ok := held.(interface{ Elem() types.Type }); ok {
		// One level only: the type may be recursive.
		if held = container.Elem(); !isFunction(held) && !isEmptyInterface(held) {
			return append(values, value{kind: ownValue, typ: held})
		}
	}
	if isFunction(held) || isEmptyInterface(typ) {
		return append(values, unknown())
	}
	return values
}

func isEmptyInterface(typ types.Type) bool {
	underlying, ok := typ.Underlying().(*types.Interface)
	return ok && underlying.NumExplicitMethods() == 0 && underlying.NumEmbeddeds() == 0
}

// valuesOfVariable is valuesOfType for a variable, field or result. An instance
// of a library's generic type is invalid to go/types, so its syntax is read instead.
func (s *search) valuesOfVariable(variable *types.Var) []value {
	decl := s.program.DeclAt(variable.Pos())
	if !hasGap(variable.Type()) || decl == nil || decl.File.Pkg.IsLibrary() {
		return s.valuesOfType(variable.Type())
	}
	// A signature is parsed twice, so only offsets can be compared.
	offset := s.program.Position(variable.Pos()).Offset
	covers := func(from, to ast.Node) bool {
		return s.program.Position(from.Pos()).Offset <= offset && offset < s.program.Position(to.End()).Offset
	}
	var written ast.Expr
	for node := range ast.Preorder(decl.Syntax()) {
		switch node := node.(type) {
		case *ast.Field:
			if covers(node, node) {
				written = node.Type
			}
		case *ast.ValueSpec:
			if covers(node, node.Names[len(node.Names)-1]) {
				written = node.Type
			}
		}
	}
	return s.valuesOfTypeSyntax(decl, written)
}

// valuesOfTypeSyntax is valuesOfType for a type that go/types may not have looked at.
func (s *search) valuesOfTypeSyntax(decl *program.Decl, expr ast.Expr) []value {
	if expr == nil {
		return []value{unknown()}
	}
	if typ := (operand{decl: decl, expr: expr}).typ(); !hasGap(typ) {
		return s.valuesOfType(typ)
	}
	if symbol, ok := librarySymbol(decl, expr); ok {
		return []value{{kind: libraryInstance, symbol: symbol}}
	}
	var object types.Object
	switch expr := withoutIndex(expr).(type) {
	case *ast.StarExpr:
		return pointersTo(s.valuesOfTypeSyntax(decl, expr.X))
	case *ast.ArrayType:
		return s.valuesOfTypeSyntax(decl, expr.Elt)
	case *ast.Ellipsis:
		return s.valuesOfTypeSyntax(decl, expr.Elt)
	case *ast.MapType:
		if isAnySyntax(expr.Value) {
			return nil
		}
		return s.valuesOfTypeSyntax(decl, expr.Value)
	case *ast.ChanType:
		return s.valuesOfTypeSyntax(decl, expr.Value)
	case *ast.Ident:
		if object = decl.File.Pkg.Object(expr.Name); object == nil {
			object = types.Universe.Lookup(expr.Name)
		}
	case *ast.SelectorExpr:
		if pkg, _ := qualifierOf(decl, expr); pkg != nil {
			object = pkg.Object(expr.Sel.Name)
		}
	}
	if name, ok := object.(*types.TypeName); ok {
		return s.valuesOfType(name.Type())
	}
	return []value{unknown()}
}

func isAnySyntax(expr ast.Expr) bool {
	written := types.ExprString(expr)
	return written == "any" || written == "interface{}"
}
