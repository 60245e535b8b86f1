package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/lelint/lelint/internal/program"
)

// A Touch is a place where code may change a package variable, or what it refers to.
type Touch struct {
	Pos token.Pos
	// Path holds the fields of the variable that lead to the part in question.
	Path []string
	// Writes is set if that part itself may change. Otherwise only what it refers to may.
	Writes bool
	// InLiteral is set inside a function literal.
	InLiteral bool
}

// Touchers says which code can change a package variable.
type Touchers struct {
	// ByDecl holds the touches of each declaration: those of its own, and its mentions of functions that have any.
	ByDecl map[*program.Decl][]Touch
	// Any stands for all the touches together.
	Any Touch
	// Unbounded is set if the search gave up, so that any function may lead to a touch.
	Unbounded bool
	// Initializers are the init functions and variables among ByDecl, or that may be.
	Initializers []*program.Decl

	order []*program.Decl // the keys of ByDecl
}

// Callable returns the touches that code out of view can bring about: through an
// exported function or method, a function literal, or func main.
func (t *Touchers) Callable() []Touch {
	if t.Unbounded {
		return []Touch{t.Any}
	}
	var callable []Touch
	for _, decl := range t.order {
		for _, touch := range t.ByDecl[decl] {
			if touch.InLiteral || decl.IsMain() || decl.Kind == token.FUNC && ast.IsExported(decl.Names[0]) {
				callable = append(callable, touch)
			}
		}
	}
	return callable
}

type touchersKey struct {
	root       *program.Package
	variable   Name
	maxCallers int
}

// Touchers returns the code in root and its imports that can change a
// variable. It gives up once more than maxCallers functions lead to a touch.
func (x *Index) Touchers(root *program.Package, variable Name, maxCallers int) *Touchers {
	key := touchersKey{root, variable, maxCallers}
	if found, ok := x.touchers.Load(key); ok {
		return found.(*Touchers)
	}
	found := &Touchers{ByDecl: map[*program.Decl][]Touch{}}
	var functions []*program.Decl
	note := func(mention Mention, touch Touch) {
		decl := mention.In
		switch {
		case found.ByDecl[decl] != nil:
		case decl.IsInit() || decl.Kind == token.VAR:
			found.Initializers = append(found.Initializers, decl)
		default:
			functions = append(functions, decl)
		}
		if found.ByDecl[decl] == nil {
			found.order = append(found.order, decl)
		}
		touch.Pos, touch.InLiteral = mention.Expr.Pos(), mention.Func() != decl.Syntax()
		found.ByDecl[decl] = append(found.ByDecl[decl], touch)
	}
	// A copy of a plain value cannot change it, so most of its mentions need not be type-checked.
	object := variable.Decl.File.Pkg.Object(variable.Name)
	isPlain := object != nil && !HoldsReferences(object.Type())
	for _, mention := range x.mentionsBelow(root, variable, isPlain) {
		if touch, touches := touchAt(mention); touches {
			found.Any = widened(found.Any, touch, len(found.ByDecl) == 0)
			note(mention, touch)
		}
	}
	for i := 0; i < len(functions) && !found.Unbounded; i++ {
		if found.Unbounded = len(functions) > maxCallers; !found.Unbounded {
			for _, mention := range x.routesTo(root, functions[i]) {
				note(mention, found.Any)
			}
		}
	}
	if found.Unbounded {
		found.Initializers = append(found.Initializers, initsAbove(root, variable.Decl.File.Pkg)...)
	}
	x.touchers.Store(key, found)
	return found
}

// routesTo returns the mentions through which code can come to run a function, or to hold a
// value of a type. Whoever makes a value of a method's type can hand it to code that calls
// the method through an interface, where no mention shows which method is meant.
func (x *Index) routesTo(root *program.Package, decl *program.Decl) []Mention {
	routes := x.mentionsBelow(root, Name{decl, decl.Names[0]}, false)
	if owner := decl.File.Pkg.Lookup(decl.Receiver); owner != nil {
		routes = slices.Concat(routes, x.mentionsBelow(root, Name{owner, decl.Receiver}, false))
	}
	return slices.DeleteFunc(slices.Clone(routes), isInReceiverOrParameter)
}

// isInReceiverOrParameter reports whether a mention only names the type of a value that has been made elsewhere.
func isInReceiverOrParameter(mention Mention) bool {
	fn, pos := mention.In.Func(), mention.Expr.Pos()
	return fn != nil && pos < fn.Type.Params.End()
}

func (x *Index) mentionsBelow(root *program.Package, target Name, changes bool) []Mention {
	if !ast.IsExported(target.Name) {
		return x.search(mentionKey{target.Decl.File.Pkg, target, changes})
	}
	var found []Mention
	for _, pkg := range root.Closure() {
		found = append(found, x.search(mentionKey{pkg, target, changes})...)
	}
	return found
}

// widened returns a touch that covers both.
func widened(all, next Touch, first bool) Touch {
	if first {
		return next
	}
	shared := 0
	for shared < min(len(all.Path), len(next.Path)) && all.Path[shared] == next.Path[shared] {
		shared++
	}
	return Touch{Path: all.Path[:shared], Writes: all.Writes || next.Writes}
}

// initsAbove returns the init functions of the packages in root's closure that can see home.
func initsAbove(root, home *program.Package) []*program.Decl {
	var inits []*program.Decl
	sees := map[*program.Package]bool{home: true}
	for _, pkg := range root.Closure() {
		for _, imported := range pkg.Imports {
			sees[pkg] = sees[pkg] || sees[imported]
		}
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				if sees[pkg] && decl.IsInit() {
					inits = append(inits, decl)
				}
			}
		}
	}
	return inits
}

// touchAt says what a mention of a variable may do to it. It reports false for a mere read.
func touchAt(mention Mention) (Touch, bool) {
	info := mention.In.Info()
	var touch Touch
	operand := mention.Expr
	// indirect is set once the operand is no longer a part of the variable itself.
	indirect := false
	for _, parent := range slices.Backward(mention.Enclosing) {
		switch parent := parent.(type) {
		case *ast.ParenExpr:
		case *ast.StarExpr:
			indirect = true
		case *ast.IndexExpr:
			if parent.X != operand {
				return touch, false
			}
			_, isArray := underlying(info, operand).(*types.Array)
			if isArray && !indirect {
				touch.Writes = true
				return touch, true
			}
			indirect = true
		case *ast.SelectorExpr:
			selection := info.Selections[parent]
			if selection == nil || selection.Kind() != types.FieldVal || len(selection.Index()) > 1 {
				touch.Writes = !indirect && takesAddress(info, parent)
				return touch, touch.Writes || HoldsReferences(info.TypeOf(operand))
			}
			if indirect = indirect || selection.Indirect(); !indirect {
				touch.Path = append(touch.Path, parent.Sel.Name)
			}
		default:
			if isWritten(operand, parent) || isSliceOfArray(info, operand, parent) {
				touch.Writes = !indirect
				return touch, true
			}
			return touch, leaks(info, operand, parent)
		}
		operand = parent.(ast.Expr)
	}
	return touch, false
}

func underlying(info *types.Info, expr ast.Expr) types.Type {
	if typ := info.TypeOf(expr); typ != nil {
		return typ.Underlying()
	}
	return nil
}

// takesAddress reports whether selecting a method or a promoted field may take the address of its operand.
func takesAddress(info *types.Info, selector *ast.SelectorExpr) bool {
	switch underlying(info, selector.X).(type) {
	case *types.Pointer, *types.Interface:
		return false
	}
	selection := info.Selections[selector]
	if selection == nil || selection.Kind() == types.FieldVal {
		return true
	}
	_, byPointer := selection.Obj().(*types.Func).Signature().Recv().Type().(*types.Pointer)
	return byPointer
}

func isWritten(operand ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, operand)
	case *ast.RangeStmt:
		return parent.Key == operand || parent.Value == operand
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.IncDecStmt:
		return true
	}
	return false
}

// isSliceOfArray reports whether parent slices an array, which takes its address.
func isSliceOfArray(info *types.Info, operand ast.Expr, parent ast.Node) bool {
	_, isSlice := parent.(*ast.SliceExpr)
	_, isArray := underlying(info, operand).(*types.Array)
	return isSlice && isArray
}

// leaks reports whether reading operand hands out something through which data can be changed.
func leaks(info *types.Info, operand ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.BinaryExpr:
		return false
	case *ast.SliceExpr:
		_, isText := underlying(info, operand).(*types.Basic)
		return !isText
	case *ast.RangeStmt:
		if container, ok := underlying(info, operand).(interface{ Elem() types.Type }); ok {
			return HoldsReferences(container.Elem())
		}
	case *ast.CallExpr:
		if id, ok := parent.Fun.(*ast.Ident); ok && info.Uses[id] == types.Universe.Lookup("len") {
			return false
		}
	}
	return HoldsReferences(info.TypeOf(operand))
}

// HoldsReferences reports whether a copy of a value of this type may share anything with the original.
func HoldsReferences(typ types.Type) bool {
	if typ == nil {
		return true
	}
	switch typ := typ.Underlying().(type) {
	case *types.Basic:
		return typ.Kind() == types.Invalid
	case *types.Array:
		return HoldsReferences(typ.Elem())
	case *types.Struct:
		for field := range typ.Fields() {
			if HoldsReferences(field.Type()) {
				return true
			}
		}
		return false
	}
	return true
}
