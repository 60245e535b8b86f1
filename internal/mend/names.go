package mend

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"strconv"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// suffix keeps the variables for these options apart from those that a fix for
// any other options in the package adds: it is "" for the first, then "2", and so on.
// With fileOnly, the variables cannot be seen from other files, and so need no number if no others are in this one.
func (o *options) suffix(fileOnly bool) string {
	home := o.decl.File
	number, count, inFile := 0, 0, 0
	for _, file := range home.Pkg.Files {
		for _, decl := range file.DeclsWith(o.field(election.Enabled)) { // that of the ID starts with it
			for node := range ast.Preorder(decl.Syntax()) {
				literal, ok := node.(*ast.CompositeLit)
				if !ok || !o.isLike(decl, literal) {
					continue
				}
				count++
				if file == home {
					inFile++
				}
				if literal == o.literal {
					number = count
				}
			}
		}
	}
	if number <= 1 || fileOnly && inFile == 1 {
		return ""
	}
	return strconv.Itoa(number)
}

// isLike reports whether a literal is of the options' type, and has an element beside which flags could be added.
func (o *options) isLike(decl *program.Decl, literal *ast.CompositeLit) bool {
	if elementOf(literal, o.field(election.Enabled)) == nil && elementOf(literal, o.field(election.ID)) == nil {
		return false
	}
	typ, own := decl.Info().TypeOf(literal), o.decl.Info().TypeOf(o.literal)
	return typ == nil || own == nil || typ.Underlying() == own.Underlying()
}

// freeName returns name, or else the first variation of it that is not in use.
func freeName(name string, inUse func(string) bool) string {
	candidate := name
	for i := 1; inUse(candidate); i++ {
		candidate = name + "Flag"
		if i > 1 {
			candidate += strconv.Itoa(i)
		}
	}
	return candidate
}

// isNameInUse reports whether a new variable of this name could clash with anything, or shadow it.
func isNameInUse(file *program.File, name string) bool {
	for node := range ast.Preorder(file.Syntax()) {
		if id, ok := node.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return file.Pkg.Lookup(name) != nil || othersHave(file.Pkg, name)
}

// isMemberInUse reports whether the package declares or selects a field or method of this name, of any type.
func isMemberInUse(pkg *program.Package, name string) bool {
	for _, file := range pkg.Files {
		for _, decl := range file.DeclsWith(name) {
			for node := range ast.Preorder(decl.Syntax()) {
				if namesMember(node, name) {
					return true
				}
			}
		}
	}
	return false
}

func namesMember(node ast.Node, name string) bool {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		return node.Sel.Name == name
	case *ast.FuncDecl:
		return node.Recv != nil && node.Name.Name == name
	case *ast.StructType:
		for _, field := range node.Fields.List {
			for _, id := range field.Names {
				if id.Name == name {
					return true
				}
			}
		}
	}
	return false
}

// othersHave reports whether a test, or a file for another build, has text as a name or as a string.
func othersHave(pkg *program.Package, text string) bool {
	if pkg.Others == nil {
		return false
	}
	for _, source := range pkg.Others() {
		var tokens scanner.Scanner
		tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
		for _, kind, literal := tokens.Scan(); kind != token.EOF; _, kind, literal = tokens.Scan() {
			if kind == token.STRING {
				literal, _ = strconv.Unquote(literal)
			}
			if literal == text {
				return true
			}
		}
	}
	return false
}
