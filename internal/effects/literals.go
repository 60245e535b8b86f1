package effects

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/program"
)

// inLiteral returns the handovers of the elements of a composite literal.
func (s *search) inLiteral(decl *program.Decl, literal *ast.CompositeLit) []handover {
	if literal.Type == nil {
		return nil // the enclosing literal has dealt with it
	}
	if typ := (operand{decl: decl, expr: literal}).typ(); !hasGap(typ) {
		return s.elementsOf(decl, literal, typ)
	}
	targets := s.valuesOfTypeSyntax(decl, literal.Type)
	if isContainerSyntax(literal.Type) {
		return s.elementsTo(decl, literal, targets)
	}
	return s.literalOf(decl, literal, targets)
}

// literalOf is elementsOf for a literal of which only the values are known.
func (s *search) literalOf(decl *program.Decl, literal *ast.CompositeLit, values []value) []handover {
	if len(values) > 0 && values[0].kind == ownValue && !types.IsInterface(values[0].typ) {
		return s.elementsOf(decl, literal, values[0].typ)
	}
	return s.elementsTo(decl, literal, values)
}

// elementsOf returns the handovers of the elements of a literal of some type.
func (s *search) elementsOf(decl *program.Decl, literal *ast.CompositeLit, typ types.Type) []handover {
	typ = withoutPointer(typ)
	if _, isLibrary := s.libraryType(typ); isLibrary {
		return s.elementsTo(decl, literal, s.valuesOfType(typ))
	}
	var all []handover
	for i, element := range literal.Elts {
		from := operand{decl: decl, expr: withoutKey(element)}
		switch underlying := typ.Underlying().(type) {
		case *types.Struct:
			if variable := fieldFor(underlying, i, element); variable != nil {
				all = append(all, s.toVariable(from, variable, variable.Type())...)
			}
		case interface{ Elem() types.Type }:
			if inner := elided(from.expr); inner != nil {
				all = append(all, s.elementsOf(decl, inner, underlying.Elem())...)
			} else {
				all = append(all, s.toType(from, underlying.Elem())...)
			}
		default: // an own type that is defined as a library's
			return s.elementsTo(decl, literal, []value{unknown()})
		}
	}
	return all
}

// elementsTo hands each element of a literal to the same targets.
func (s *search) elementsTo(decl *program.Decl, literal *ast.CompositeLit, targets []value) []handover {
	var all []handover
	for _, element := range literal.Elts {
		element = withoutKey(element)
		if inner := elided(element); inner != nil {
			all = append(all, s.literalOf(decl, inner, targets)...)
		} else {
			all = append(all, handOver(operand{decl: decl, expr: element}, targets, element.Pos())...)
		}
	}
	return all
}

// elided returns an element if it is a literal that leaves out its type, and else nil.
func elided(element ast.Expr) *ast.CompositeLit {
	if literal, ok := element.(*ast.CompositeLit); ok && literal.Type == nil {
		return literal
	}
	return nil
}

// fieldFor returns the field that the element at an index of a struct literal sets, or nil.
func fieldFor(typ *types.Struct, index int, element ast.Expr) *types.Var {
	keyed, isKeyed := element.(*ast.KeyValueExpr)
	for i := range typ.NumFields() {
		if !isKeyed && i == index || isKeyed && types.ExprString(keyed.Key) == typ.Field(i).Name() {
			return typ.Field(i)
		}
	}
	return nil
}
