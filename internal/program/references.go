package program

import (
	"go/ast"
	"go/token"
	"strconv"
)

// references collects what must be declared before some syntax can be checked.
// It goes by spelling, so a local name can add a declaration that is not needed.
type references struct {
	pkg   *Package
	scope *fileScope
	// bodies is set if the bodies of function literals will be checked.
	bodies bool

	decls []*Decl
	// imports holds the imports that the syntax uses, by name.
	imports map[string]*Package
}

func (r *references) collect(root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			r.unqualified(node.Name)
		case *ast.SelectorExpr:
			if pkg := r.qualifier(node); pkg != nil {
				r.add(pkg.Lookup(node.Sel.Name))
			} else {
				r.collect(node.X)
			}
			return false
		case *ast.Field:
			r.markType(node.Type)
			r.collect(node.Type)
			return false
		case *ast.FuncLit:
			if !r.bodies {
				r.collect(node.Type)
				return false
			}
		case *ast.ImportSpec:
			return false
		default:
			for _, expr := range typeOperands(node) {
				r.markType(expr)
			}
		}
		return true
	})
}

func (r *references) add(decl *Decl) {
	if decl != nil && !decl.declared {
		r.decls = append(r.decls, decl)
	}
}

func (r *references) unqualified(name string) {
	r.add(r.pkg.Lookup(name))
	for _, pkg := range r.scope.dots {
		r.add(pkg.Lookup(name))
	}
}

// qualifier returns the package that a selector starts with, or nil.
func (r *references) qualifier(selector *ast.SelectorExpr) *Package {
	id, ok := selector.X.(*ast.Ident)
	if !ok || r.scope.byName[id.Name] == nil {
		return nil
	}
	if r.imports == nil {
		r.imports = map[string]*Package{}
	}
	r.imports[id.Name] = r.scope.byName[id.Name]
	return r.imports[id.Name]
}

// markType notes that expr is a type, which a library must then have.
func (r *references) markType(expr ast.Expr) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.StarExpr:
		r.markType(expr.X)
	case *ast.IndexExpr:
		r.markType(expr.Index)
	case *ast.IndexListExpr:
		for _, index := range expr.Indices {
			r.markType(index)
		}
	case *ast.SelectorExpr:
		if pkg := r.qualifier(expr); pkg != nil && pkg.library && pkg.Lookup(expr.Sel.Name) == nil {
			pkg.declareOpaque(expr.Sel.Name)
		}
	}
}

// typeOperands returns the children of node that the grammar makes types.
func typeOperands(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.ValueSpec:
		return []ast.Expr{node.Type}
	case *ast.TypeSpec:
		return []ast.Expr{node.Type}
	case *ast.CompositeLit:
		return []ast.Expr{node.Type}
	case *ast.CallExpr:
		if id, ok := node.Fun.(*ast.Ident); ok && id.Name == "make" && len(node.Args) > 0 {
			return node.Args[:1]
		}
	case *ast.TypeAssertExpr:
		return []ast.Expr{node.Type}
	case *ast.ArrayType:
		return []ast.Expr{node.Elt}
	case *ast.Ellipsis:
		return []ast.Expr{node.Elt}
	case *ast.MapType:
		return []ast.Expr{node.Key, node.Value}
	case *ast.ChanType:
		return []ast.Expr{node.Value}
	case *ast.TypeSwitchStmt:
		var cases []ast.Expr
		for _, clause := range node.Body.List {
			cases = append(cases, clause.(*ast.CaseClause).List...)
		}
		return cases
	}
	return nil
}

// fileWith returns a file like parsed that holds decl and the imports that it uses.
func (r *references) fileWith(parsed *ast.File, decl ast.Decl) *ast.File {
	imports := &ast.GenDecl{Tok: token.IMPORT}
	add := func(name string, pkg *Package) {
		path := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(pkg.Path)}
		imports.Specs = append(imports.Specs, &ast.ImportSpec{Name: ast.NewIdent(name), Path: path})
	}
	for name, pkg := range r.imports {
		add(name, pkg)
	}
	for _, pkg := range r.scope.dots {
		add(".", pkg)
	}
	return &ast.File{Name: parsed.Name, FileStart: parsed.FileStart, FileEnd: parsed.FileEnd, Decls: []ast.Decl{imports, decl}}
}
