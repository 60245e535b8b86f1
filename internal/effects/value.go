package effects

import (
	"go/ast"
	"go/types"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
)

// A value is what the search knows of something that an expression may yield.
// Pointers and containers are not told apart from what they hold.
type value struct {
	kind kind
	// function is the *ast.FuncDecl or *ast.FuncLit of an ownFunction, and decl holds it.
	function ast.Node
	decl     *program.Decl
	// typ is the type of an ownValue.
	typ types.Type
	// symbol names the library's declaration.
	symbol knowledge.Symbol
	// concrete is set on a libraryInstance that is known not to be an interface or a function.
	concrete bool
	// guessed is set on an ownFunction that was picked by its name, and so may be dead code.
	guessed bool
	// overridable is set on a libraryName whose receiver may be an own type, with a method of this shape.
	overridable bool
	shape       shape
}

type kind int

const (
	unknownValue    kind = iota
	ownFunction          // a function, method or literal
	ownValue             // any value of an own type or of an unnamed struct or interface
	libraryName          // the function, method, variable or field that symbol names
	libraryResult        // what the function symbol returned
	libraryInstance      // any value of the type symbol
)

func unknown() value { return value{} }

func orUnknown(values []value) []value {
	if len(values) == 0 {
		return []value{unknown()}
	}
	return values
}

func functionOf(decl *program.Decl) value {
	return value{kind: ownFunction, function: decl.Func(), decl: decl}
}

func (v value) isLibrary() bool { return v.kind >= libraryName }

// mayHoldOwnCode reports whether own code can be behind a library's value
// without having counted as a start when it was put there.
func (v value) mayHoldOwnCode() bool {
	return !v.concrete && knowledge.CustodyOf(v.symbol) != knowledge.RunsLater
}

// An operand is an expression of a declaration or, if that is a call, one of its results.
type operand struct {
	decl   *program.Decl
	expr   ast.Expr
	result int
}

// with returns another expression of the same declaration.
func (o operand) with(expr ast.Expr) operand { return operand{decl: o.decl, expr: expr} }

// typ returns the type, which is invalid and never nil where go/types has none.
func (o operand) typ() types.Type {
	typ := o.decl.Info().TypeOf(o.expr)
	if tuple, ok := typ.(*types.Tuple); ok && o.result < tuple.Len() {
		return tuple.At(o.result).Type()
	}
	if typ == nil {
		return types.Typ[types.Invalid]
	}
	return typ
}

// operandsOf returns the n values of a list of expressions, which may be one call with n results.
func operandsOf(decl *program.Decl, exprs []ast.Expr, n int) []operand {
	var operands []operand
	if len(exprs) == 1 && n > 1 {
		for result := range n {
			operands = append(operands, operand{decl, exprs[0], result})
		}
		return operands
	}
	for _, expr := range exprs[:min(n, len(exprs))] {
		operands = append(operands, operand{decl: decl, expr: expr})
	}
	return operands
}
