package program

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"sync"
	"unicode"

	"github.com/lelint/lelint/internal/place"
)

// A Decl is a top-level function, method or type, one line of a var block, or
// a whole const block, whose lines depend on each other through iota.
type Decl struct {
	File *File
	// Kind is FUNC, TYPE, VAR or CONST.
	Kind  token.Token
	Names []string
	// Receiver is the name of a method's type, or "".
	Receiver string
	// IsGeneric is set for a function that has type parameters, or a method of a type that has.
	IsGeneric bool

	// These are offsets in the file. A function's body starts at headEnd.
	start, headEnd, end int

	// declared is set once the names are in the package's scope. Program.typesMu guards it.
	declared bool

	syntaxOnce, infoOnce sync.Once
	syntax               *ast.File
	info                 *types.Info
}

func declarations(file *File, syntax *ast.File) []*Decl {
	var decls []*Decl
	offset := func(pos token.Pos) int { return int(pos - syntax.FileStart) }
	add := func(kind token.Token, node ast.Node, names []*ast.Ident) *Decl {
		decl := &Decl{File: file, Kind: kind, start: offset(node.Pos()), headEnd: offset(node.End()), end: offset(node.End())}
		for _, name := range names {
			decl.Names = append(decl.Names, name.Name)
		}
		decls = append(decls, decl)
		return decl
	}
	for _, node := range syntax.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			decl := add(token.FUNC, node, []*ast.Ident{node.Name})
			decl.headEnd, decl.IsGeneric = offset(node.Type.End()), node.Type.TypeParams != nil
			if node.Recv != nil && len(node.Recv.List) > 0 {
				decl.Receiver, decl.IsGeneric = receiverName(node.Recv.List[0].Type), hasIndex(node.Recv.List[0].Type)
			}
		case *ast.GenDecl:
			var constants []*ast.Ident
			for _, spec := range node.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(token.TYPE, spec, []*ast.Ident{spec.Name})
				case *ast.ValueSpec:
					if node.Tok == token.VAR {
						add(token.VAR, spec, spec.Names)
					} else {
						constants = append(constants, spec.Names...)
					}
				}
			}
			if len(constants) > 0 {
				add(token.CONST, node, constants)
			}
		}
	}
	return decls
}

// hasIndex reports whether the type of a receiver is like *T[K].
func hasIndex(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return hasIndex(expr.X)
	case *ast.ParenExpr:
		return hasIndex(expr.X)
	}
	_, plain := expr.(*ast.Ident)
	return !plain
}

// MayDereference reports whether the text has a * where a statement or an operand could start, and so may store through a pointer.
// Like File.Contains, it may narrow what is parsed, but must never decide a result.
func (d *Decl) MayDereference() bool {
	text := d.File.Text[d.start:d.end]
	for at, c := range text {
		if c != '*' {
			continue
		}
		before := bytes.TrimRight(text[:at], " \t")
		word := before[bytes.LastIndexFunc(before, func(r rune) bool { return !unicode.IsLetter(r) })+1:]
		followsOperand := len(word) > 0 && !token.IsKeyword(string(word)) || bytes.HasSuffix(before, []byte("]")) || bytes.HasSuffix(before, []byte(")"))
		if !followsOperand {
			return true
		}
	}
	return false
}

// receiverName returns T for a receiver of type *T[K].
func receiverName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return "_"
}

// Name returns the first name that is declared; for a method, as "Type.Method".
func (d *Decl) Name() string {
	if d.IsMethod() {
		return d.Receiver + "." + d.Names[0]
	}
	return d.Names[0]
}

// IsMethod reports whether the declaration has a receiver.
func (d *Decl) IsMethod() bool { return d.Receiver != "" }

// IsInit reports whether it is an init function.
func (d *Decl) IsInit() bool { return d.Kind == token.FUNC && d.Name() == "init" }

// IsMain reports whether it is the function at which a command starts.
func (d *Decl) IsMain() bool {
	return d.Kind == token.FUNC && d.Name() == "main" && d.File.Pkg.IsMain()
}

// Position returns where the declaration starts.
func (d *Decl) Position() place.Position { return d.File.Position(d.start) }

// Syntax returns an *ast.FuncDecl, an *ast.TypeSpec, the *ast.ValueSpec of
// variables, or the *ast.GenDecl of constants. It has no comments.
func (d *Decl) Syntax() ast.Node {
	node := d.parsed().Decls[0]
	if block, ok := node.(*ast.GenDecl); ok && d.Kind != token.CONST {
		return block.Specs[0]
	}
	return node
}

// Func returns the syntax of a function or method, and nil for any other declaration.
func (d *Decl) Func() *ast.FuncDecl {
	fn, _ := d.Syntax().(*ast.FuncDecl)
	return fn
}

func (d *Decl) parsed() *ast.File {
	d.syntaxOnce.Do(func() { d.syntax = d.parseUpTo(d.end) })
	return d.syntax
}

func (d *Decl) parseUpTo(end int) *ast.File {
	prefix := "package " + d.File.PackageName + ";"
	if d.Kind == token.TYPE || d.Kind == token.VAR {
		prefix += d.Kind.String() + " "
	}
	return d.File.Pkg.Program.parse(d.File, d, prefix, d.start, end, 0)
}
