package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/lelint/lelint/internal/program"
)

// isReachable reports whether func main or package initialisation may come to a
// declaration. It works backwards, from user to user, so that one go statement
// can be judged without reading the whole program.
func (s *search) isReachable(decl *program.Decl) bool {
	seen := map[*program.Decl]bool{}
	if s.leadsToRoot(decl, seen) {
		return true
	}
	// Only a search that failed has seen all users of what it visited.
	for visited := range seen {
		s.reachable[visited] = false
	}
	return false
}

func (s *search) leadsToRoot(decl *program.Decl, seen map[*program.Decl]bool) bool {
	if reachable, known := s.reachable[decl]; known || seen[decl] {
		return reachable
	}
	seen[decl] = true
	if isRoot(decl) || s.anyUserLeadsToRoot(decl, seen) {
		s.reachable[decl] = true
	}
	return s.reachable[decl]
}

func (s *search) anyUserLeadsToRoot(decl *program.Decl, seen map[*program.Decl]bool) bool {
	if decl.IsMethod() && token.IsExported(decl.Names[0]) {
		// A library may call it, as the manager calls Reconcile.
		receiver := decl.File.Pkg.Lookup(decl.Receiver)
		return receiver == nil || isAlias(receiver) || s.leadsToRoot(receiver, seen)
	}
	for user := range s.users(decl) {
		if s.leadsToRoot(user, seen) {
			return true
		}
	}
	return false
}

func isAlias(decl *program.Decl) bool {
	spec, ok := decl.Syntax().(*ast.TypeSpec)
	return ok && spec.Assign.IsValid()
}

// isRoot reports whether a declaration runs code although nothing mentions it.
func isRoot(decl *program.Decl) bool {
	if decl.Kind != token.VAR {
		return decl.IsMain() || decl.IsInit()
	}
	calls := false
	ast.Inspect(decl.Syntax(), func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && !isBuiltinOrConversion(decl, call) {
			calls = true
		}
		_, isLiteral := node.(*ast.FuncLit)
		return !calls && !isLiteral
	})
	return calls
}

// users yields the declarations that mention a package-level declaration or an unexported method.
func (s *search) users(decl *program.Decl) iter.Seq[*program.Decl] {
	home := decl.File.Pkg
	return func(yield func(*program.Decl) bool) {
		for _, name := range decl.Names {
			for _, pkg := range s.packages {
				if name == "_" || pkg != home && (!token.IsExported(name) || !imports(pkg, home)) {
					continue
				}
				for _, file := range pkg.Files {
					for _, user := range declsWithWord(file, name) {
						if len(s.mentions(user, decl)) > 0 && !yield(user) {
							return
						}
					}
				}
			}
		}
	}
}

func imports(pkg, wanted *program.Package) bool {
	for _, imported := range pkg.Imports {
		if imported == wanted {
			return true
		}
	}
	return false
}

// mentions returns the identifiers in user that may stand for decl.
func (s *search) mentions(user, decl *program.Decl) []*ast.Ident {
	var found []*ast.Ident
	var visit func(node ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if slices.Contains(decl.Names, node.Sel.Name) && s.maySelect(user, node, decl) {
				found = append(found, node.Sel)
			}
			ast.Inspect(node.X, visit)
			return false
		case *ast.Ident:
			if slices.Contains(decl.Names, node.Name) && !decl.IsMethod() && s.mayName(user, node, decl) {
				found = append(found, node)
			}
		case *ast.FuncDecl:
			// A method's receiver makes no value of its type.
			ast.Inspect(node.Type, visit)
			if node.Body != nil {
				ast.Inspect(node.Body, visit)
			}
			return false
		}
		return true
	}
	ast.Inspect(user.Syntax(), visit)
	return found
}

func (s *search) maySelect(user *program.Decl, selector *ast.SelectorExpr, decl *program.Decl) bool {
	if !decl.IsMethod() {
		id, ok := selector.X.(*ast.Ident)
		_, isVariable := user.Info().Uses[id].(*types.Var)
		return ok && !isVariable && user.File.Imported(id.Name) == decl.File.Pkg
	}
	switch object := user.Info().Uses[selector.Sel].(type) {
	case *types.Func:
		return isAbstract(object) || s.program.DeclOf(object.Origin()) == decl
	default:
		return object == nil
	}
}

func (s *search) mayName(user *program.Decl, id *ast.Ident, decl *program.Decl) bool {
	info := user.Info()
	if object := info.Uses[id]; object != nil {
		return s.program.DeclOf(object) == decl
	}
	// go/types skips some of the code around an expression that has no type.
	_, isDefinition := info.Defs[id]
	return !isDefinition && user != decl
}
