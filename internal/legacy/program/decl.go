package program

import (
	"go/ast"
	"go/token"
	"strings"
)

// A Decl is a top-level function, method, type, variable or constant.
type Decl struct {
	Name string // "Type.Method" for a method
	File *File
	Kind token.Token // FUNC, TYPE, VAR or CONST
	Node ast.Node    // *ast.FuncDecl, *ast.TypeSpec or *ast.ValueSpec

	// Spec gives a variable or constant its type and value. A constant that
	// repeats the line above it has that line's.
	Spec  *ast.ValueSpec
	Index int // among the names of the line
	Iota  int
}

// Func returns the declaration of a function or method, or nil.
func (d *Decl) Func() *ast.FuncDecl {
	fn, _ := d.Node.(*ast.FuncDecl)
	return fn
}

// Type returns the declaration of a type, or nil.
func (d *Decl) Type() *ast.TypeSpec {
	spec, _ := d.Node.(*ast.TypeSpec)
	return spec
}

// ShortName returns the name without the receiver's type.
func (d *Decl) ShortName() string { return d.Name[strings.IndexByte(d.Name, '.')+1:] }

// IsConstant reports whether d, which may be nil, declares a constant.
func (d *Decl) IsConstant() bool { return d != nil && d.Kind == token.CONST }

// IsMethod reports whether the declaration has a receiver.
func (d *Decl) IsMethod() bool { return strings.Contains(d.Name, ".") }

func declarations(syntax *ast.File) []*Decl {
	var decls []*Decl
	for _, node := range syntax.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv != nil && len(node.Recv.List) > 0 {
				name = TypeName(node.Recv.List[0].Type) + "." + name
			}
			decls = append(decls, &Decl{Name: name, Kind: token.FUNC, Node: node})
		case *ast.GenDecl:
			decls = append(decls, Declared(node)...)
		}
	}
	return decls
}

// Declared lists what a type, var or const block declares.
func Declared(block *ast.GenDecl) []*Decl {
	var decls []*Decl
	var valued *ast.ValueSpec
	for line, spec := range block.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			decls = append(decls, &Decl{Name: spec.Name.Name, Kind: token.TYPE, Node: spec})
		case *ast.ValueSpec:
			if block.Tok == token.VAR || len(spec.Values) > 0 || valued == nil {
				valued = spec
			}
			for i, name := range spec.Names {
				decls = append(decls, &Decl{Name: name.Name, Kind: block.Tok, Node: spec, Spec: valued, Index: i, Iota: line})
			}
		}
	}
	return decls
}

// TypeName returns the bare name in a type expression, such as T for *pkg.T[K].
func TypeName(expr ast.Expr) string {
	switch expr := Uninstantiated(expr).(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return TypeName(expr.X)
	}
	return ""
}

// Uninstantiated returns a type expression without parentheses and type arguments.
func Uninstantiated(expr ast.Expr) ast.Expr {
	switch generic := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		return generic.X
	case *ast.IndexListExpr:
		return generic.X
	default:
		return generic
	}
}

func localNames(syntax *ast.File) map[string]bool {
	names := map[string]bool{}
	ast.PreorderStack(syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		var declared []ast.Expr
		switch node := node.(type) {
		case *ast.FuncType:
			for _, param := range node.Params.List {
				for _, id := range param.Names {
					names[id.Name] = true
				}
			}
		case *ast.ValueSpec:
			for _, id := range node.Names {
				names[id.Name] = names[id.Name] || len(stack) > 2
			}
		case *ast.AssignStmt:
			declared = node.Lhs
		case *ast.RangeStmt:
			declared = []ast.Expr{node.Key, node.Value}
		}
		for _, target := range declared {
			if id, ok := target.(*ast.Ident); ok {
				names[id.Name] = true
			}
		}
		return true
	})
	return names
}
