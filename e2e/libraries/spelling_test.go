package libraries

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// A speller writes the types in one declaration so that equal types have equal
// text: with import paths for package names, and without the names of parameters.
type speller struct {
	decl     *declaration
	typeArgs map[string]string // what to write for each type parameter
}

// spellerFor writes a type parameter as its argument or, without one, as its position.
func spellerFor(d *declaration, args ...string) speller {
	var params []string
	for _, param := range entries(d.typeParams) {
		params = append(params, param.name)
	}
	receiver := d.receiver
	if pointer, ok := receiver.(*ast.StarExpr); ok {
		receiver = pointer.X
	}
	_, receiverParams := splitInstance(receiver)
	for _, param := range receiverParams {
		params = append(params, typeName(param))
	}
	typeArgs := map[string]string{}
	for i, name := range params {
		typeArgs[name] = fmt.Sprintf("$%d", i)
		if i < len(args) {
			typeArgs[name] = args[i]
		}
	}
	return speller{d, typeArgs}
}

func (s speller) spell(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		if arg, ok := s.typeArgs[expr.Name]; ok {
			return arg
		}
		if s.decl.pkg.decls[expr.Name] != nil {
			return s.decl.pkg.path + "." + expr.Name
		}
	case *ast.SelectorExpr:
		if path, ok := s.decl.imports[types.ExprString(expr.X)]; ok {
			return path + "." + expr.Sel.Name
		}
	case *ast.StarExpr:
		return "*" + s.spell(expr.X)
	case *ast.Ellipsis:
		return "..." + s.spell(expr.Elt)
	case *ast.UnaryExpr:
		return expr.Op.String() + s.spell(expr.X)
	case *ast.ArrayType:
		if expr.Len == nil {
			return "[]" + s.spell(expr.Elt)
		}
		return "[" + s.spell(expr.Len) + "]" + s.spell(expr.Elt)
	case *ast.MapType:
		return "map[" + s.spell(expr.Key) + "]" + s.spell(expr.Value)
	case *ast.ChanType:
		keyword := map[ast.ChanDir]string{ast.SEND: "chan<- ", ast.RECV: "<-chan ", ast.SEND | ast.RECV: "chan "}
		return keyword[expr.Dir] + s.spell(expr.Value)
	case *ast.FuncType:
		return "func(" + s.list(expr.Params) + ") (" + s.list(expr.Results) + ")"
	case *ast.InterfaceType:
		if expr.Methods.NumFields() == 0 {
			return "any"
		}
	case *ast.IndexExpr, *ast.IndexListExpr:
		generic, args := splitInstance(expr)
		return s.spell(generic) + "[" + strings.Join(s.each(args), ", ") + "]"
	}
	return types.ExprString(expr)
}

func (s speller) each(exprs []ast.Expr) (all []string) {
	for _, expr := range exprs {
		all = append(all, s.spell(expr))
	}
	return all
}

func (s speller) list(list *ast.FieldList) string {
	var all []string
	for _, entry := range entries(list) {
		all = append(all, s.spell(entry.typ))
	}
	return strings.Join(all, ", ")
}

func (s speller) member(member entry) string {
	if member.unnamed {
		return "embedded " + s.spell(member.typ)
	}
	return s.spell(member.typ)
}
