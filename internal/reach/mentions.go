// Package reach answers questions about own source without running it: who
// mentions a declaration, which declarations lead to something of interest, and
// what code can change a package variable or an unexported field.
//
// All work backwards from the thing asked about, so their cost follows
// the size of the answer and not that of the repository. A search of the text
// picks the declarations that could hold a name; only those are parsed, and
// go/types then says whether the name means what was asked for. A comment or a
// local variable of the same spelling costs time, but changes no answer.
package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"sync"

	"github.com/lelint/lelint/internal/program"
)

// An Index remembers the searches in one program. It is safe for concurrent use.
type Index struct {
	exhaustive bool
	mentions   sync.Map // mentionKey to []Mention
	touchers   sync.Map // touchersKey to *Touchers
	fields     sync.Map // fieldKey to bool
}

// NewIndex returns an empty index. With exhaustive, it parses every declaration instead of first searching the text.
func NewIndex(exhaustive bool) *Index { return &Index{exhaustive: exhaustive} }

// A Name is one of the names that a declaration declares.
type Name struct {
	Decl *program.Decl
	Name string
}

// A Mention is a use of a Name.
type Mention struct {
	In   *program.Decl
	Expr ast.Expr
	// Enclosing holds the nodes around Expr, outermost first.
	Enclosing []ast.Node
}

// Func returns the innermost function around the mention, or else its declaration's node.
func (m Mention) Func() ast.Node {
	for _, node := range slices.Backward(m.Enclosing) {
		if _, ok := node.(*ast.FuncLit); ok {
			return node
		}
	}
	return m.In.Syntax()
}

type mentionKey struct {
	pkg    *program.Package
	target Name
	// changes is set if mentions that surely only copy the value are left out.
	changes bool
}

// Mentions returns the uses of target in a package. A method is also used by a
// call through any interface that its type may satisfy.
func (x *Index) Mentions(pkg *program.Package, target Name) []Mention {
	return x.search(mentionKey{pkg: pkg, target: target})
}

func (x *Index) search(key mentionKey) []Mention {
	pkg, target, home := key.pkg, key.target, key.target.Decl.File.Pkg
	if pkg != home && (!ast.IsExported(target.Name) || !target.Decl.IsMethod() && pkg.Imports[home.Path] != home) {
		return nil
	}
	if found, ok := x.mentions.Load(key); ok {
		return found.([]Mention)
	}
	var found []Mention
	for _, file := range pkg.Files {
		if pkg != home && !target.Decl.IsMethod() && !file.ImportsAny(func(path string) bool { return path == home.Path }) {
			continue
		}
		for _, decl := range x.candidates(file, target.Name) {
			for _, mention := range spelled(decl, target.Name) {
				if (!key.changes || !onlyCopies(mention)) && means(mention, target) {
					found = append(found, mention)
				}
			}
		}
	}
	x.mentions.Store(key, found)
	return found
}

// candidates returns the declarations of a file that may have any of the texts, in source order.
func (x *Index) candidates(file *program.File, texts ...string) []*program.Decl {
	if x.exhaustive && len(texts) > 0 {
		return file.Decls
	}
	var found []*program.Decl
	for _, text := range texts {
		found = append(found, file.DeclsWith(text)...)
	}
	if len(texts) > 1 {
		slices.SortFunc(found, func(a, b *program.Decl) int { return a.Position().Compare(b.Position()) })
	}
	return slices.Compact(found)
}

// spelled returns the identifiers and selectors of a declaration that have this name.
func spelled(decl *program.Decl, name string) []Mention {
	var found []Mention
	ast.PreorderStack(decl.Syntax(), nil, func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok || id.Name != name || len(stack) == 0 {
			return true
		}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.FuncDecl:
		case *ast.TypeSpec:
			if parent.Name != id {
				found = append(found, Mention{decl, id, slices.Clone(stack)})
			}
		case *ast.SelectorExpr:
			if parent.Sel == id {
				found = append(found, Mention{decl, parent, slices.Clone(stack[:len(stack)-1])})
			} else {
				found = append(found, Mention{decl, id, slices.Clone(stack)})
			}
		case *ast.ValueSpec:
			if !slices.Contains(parent.Names, id) {
				found = append(found, Mention{decl, id, slices.Clone(stack)})
			}
		default:
			found = append(found, Mention{decl, id, slices.Clone(stack)})
		}
		return true
	})
	return found
}

// onlyCopies reports whether the syntax alone shows that a mention of a variable takes its value and no more.
func onlyCopies(mention Mention) bool {
	switch parent := mention.Enclosing[len(mention.Enclosing)-1].(type) {
	case *ast.ParenExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.SliceExpr:
		return false
	default:
		return !isWritten(mention.Expr, parent)
	}
}

func means(mention Mention, target Name) bool {
	home := target.Decl.File.Pkg
	id, plain := mention.Expr.(*ast.Ident)
	if selector, ok := mention.Expr.(*ast.SelectorExpr); ok {
		id = selector.Sel
		// Most selectors can be turned down without working out their types.
		qualifier, simple := selector.X.(*ast.Ident)
		if !target.Decl.IsMethod() && (!simple || mention.In.File.Imported(qualifier.Name) != home) {
			return false
		}
	}
	if plain && target.Decl.IsMethod() {
		return false
	}
	object := mention.In.Info().Uses[id]
	if home.Program.DeclOf(object) == target.Decl {
		return true
	}
	method, ok := object.(*types.Func)
	if !ok || !target.Decl.IsMethod() || method.Signature().Recv() == nil {
		return false
	}
	iface, ok := method.Signature().Recv().Type().Underlying().(*types.Interface)
	return ok && hasMethodsOf(home.Object(target.Decl.Receiver), iface)
}

// hasMethodsOf compares names and parameter counts only, because opaque types make signatures hard to compare.
func hasMethodsOf(typeName types.Object, iface *types.Interface) bool {
	if typeName == nil {
		return false
	}
	for wanted := range iface.Methods() {
		found, _, _ := types.LookupFieldOrMethod(typeName.Type(), true, wanted.Pkg(), wanted.Name())
		method, ok := found.(*types.Func)
		if !ok || method.Signature().Params().Len() != wanted.Signature().Params().Len() {
			return false
		}
	}
	return true
}

// Selections returns the selectors with this name in root and its imports, whatever they select.
func (x *Index) Selections(root *program.Package, name string) []Mention {
	var found []Mention
	for _, pkg := range root.Closure() {
		for _, file := range pkg.Files {
			for _, decl := range x.candidates(file, name) {
				for _, mention := range spelled(decl, name) {
					if _, ok := mention.Expr.(*ast.SelectorExpr); ok {
						found = append(found, mention)
					}
				}
			}
		}
	}
	return found
}

// CountStrings returns how many string literals in root and its imports have this value.
func CountStrings(root *program.Package, text string) (n int) {
	for _, pkg := range root.Closure() {
		for _, file := range pkg.Files {
			for _, decl := range file.DeclsWith(text) {
				for node := range ast.Preorder(decl.Syntax()) {
					if value, ok := StringLiteral(node); ok && value == text {
						n++
					}
				}
			}
		}
	}
	return n
}

// HasString reports whether a string literal in root or its imports has this value.
func HasString(root *program.Package, text string) bool { return CountStrings(root, text) > 0 }

// StringLiteral returns the value of node, if it is a string literal.
func StringLiteral(node ast.Node) (string, bool) {
	lit, ok := node.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(lit.Value)
	return text, err == nil
}

// Selectors returns the fields and methods of this name that root and its imports select, whatever they belong to.
func (x *Index) Selectors(root *program.Package, name string) []Mention {
	var all []Mention
	for _, pkg := range root.Closure() {
		all = append(all, x.selectorsIn(pkg, name)...)
	}
	return all
}

func (x *Index) selectorsIn(pkg *program.Package, name string) []Mention {
	key := mentionKey{pkg: pkg, target: Name{Name: name}}
	if found, ok := x.mentions.Load(key); ok {
		return found.([]Mention)
	}
	var found []Mention
	for _, file := range pkg.Files {
		for _, decl := range x.candidates(file, name) {
			for _, mention := range spelled(decl, name) {
				if _, isSelector := mention.Expr.(*ast.SelectorExpr); isSelector {
					found = append(found, mention)
				}
			}
		}
	}
	x.mentions.Store(key, found)
	return found
}
