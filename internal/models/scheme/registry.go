package scheme

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/reach"
)

// A Registry searches a package and its imports for the calls that register functions with any scheme.
type Registry struct {
	Index *reach.Index
	Root  *program.Package
}

// find returns the call whose function a scheme would use for some types, or nil if there is none.
// registrars names the methods that register one, in order of precedence.
// It is not sure if several calls may compete, or if one may register different functions.
func (r *Registry) find(registrars []string, typs []types.Type) (call *ast.CallExpr, sure bool) {
	if len(typs) > 1 {
		for _, name := range knowledge.UnmodelledRegistrars() {
			if len(r.candidates(name, typs)) > 0 {
				return nil, false
			}
		}
	}
	for _, name := range registrars {
		switch found := r.candidates(name, typs); {
		case len(found) > 1:
			return nil, false
		case len(found) == 1:
			if call = callOf(found[0]); call == nil || !isFixed(call, typs, found[0].In.Info()) {
				return nil, false
			}
			return call, true
		}
	}
	return nil, true
}

// candidates returns the uses of a method that may be given values of these types.
func (r *Registry) candidates(name string, typs []types.Type) []reach.Mention {
	var found []reach.Mention
	for _, mention := range r.Index.Selectors(r.Root, name) {
		call, mayMatch := callOf(mention), true
		for i := 0; call != nil && i < min(len(typs), len(call.Args)); i++ {
			given, isPointer := types.Unalias(mention.In.Info().TypeOf(call.Args[i])).(*types.Pointer)
			mayMatch = mayMatch && (!isPointer || !isNamedOtherThan(given.Elem(), typs[i]))
		}
		if mayMatch {
			found = append(found, mention)
		}
	}
	return found
}

// isNamedOtherThan reports whether typ is surely not what an own pointer type points to.
func isNamedOtherThan(typ, pointer types.Type) bool {
	if _, generic := types.Unalias(typ).(*types.TypeParam); generic {
		return false
	}
	named, ok := types.Unalias(typ).(*types.Named)
	wanted, _ := types.Unalias(types.Unalias(pointer).(*types.Pointer).Elem()).(*types.Named)
	return !ok || named.Obj() != wanted.Obj()
}

// callOf returns the call of a method, or nil if it is only mentioned.
func callOf(mention reach.Mention) *ast.CallExpr {
	if call, ok := mention.Enclosing[len(mention.Enclosing)-1].(*ast.CallExpr); ok && call.Fun == mention.Expr {
		return call
	}
	return nil
}

// isFixed reports whether a call registers the same function for just these types, however often it is made.
func isFixed(call *ast.CallExpr, typs []types.Type, info *types.Info) bool {
	if len(call.Args) != len(typs)+1 {
		return false
	}
	for i, typ := range typs {
		if given := info.TypeOf(call.Args[i]); given == nil || !types.Identical(given, typ) {
			return false
		}
	}
	fn := call.Args[len(typs)]
	for node := range ast.Preorder(fn) {
		id, _ := node.(*ast.Ident)
		if v, ok := info.Uses[id].(*types.Var); ok && !v.IsField() && v.Parent() != v.Pkg().Scope() && (v.Pos() < fn.Pos() || v.Pos() >= fn.End()) {
			return false
		}
	}
	switch fn := ast.Unparen(fn).(type) {
	case *ast.FuncLit:
		return true
	case *ast.SelectorExpr:
		_, declared := info.Uses[fn.Sel].(*types.Func)
		return declared && info.Selections[fn] == nil
	case *ast.Ident:
		_, declared := info.Uses[fn].(*types.Func)
		return declared
	}
	return false
}

// homesOf returns the packages that declare some pointer types.
func (r *Registry) homesOf(typs []types.Type) []*program.Package {
	var homes []*program.Package
	for _, typ := range typs {
		named := types.Unalias(types.Unalias(typ).(*types.Pointer).Elem()).(*types.Named)
		homes = append(homes, r.Root.Program.DeclAt(named.Obj().Pos()).File.Pkg)
	}
	return homes
}
