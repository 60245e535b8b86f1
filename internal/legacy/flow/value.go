// Package flow works out where values come from. It runs the user's own
// source on symbolic values: both arms of a branch are taken and joined,
// flags and environment variables stay symbols, and whatever other code
// returns or is able to change is unknown. It knows nothing of election.
package flow

import (
	"cmp"
	"go/ast"
	"go/token"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/program"
)

// A Value is a symbolic Go value. Values are compared by identity.
type Value interface{ symbolic() }

// A Const is a value written in the source.
type Const struct {
	Scalar
	Pos token.Pos
	// Default is set if a library supplies the value for a setting left unset.
	Default bool
}

// A Zero is nil, or the value of something that was never set.
type Zero struct{ typ typeRef }

// An Unknown is a value that the source does not show. Objects of libraries,
// such as contexts and flag sets, are unknowns that a model keeps notes on.
type Unknown struct {
	Kind Kind
	Pos  token.Pos
	// From is the library symbol that produced the value or, through fields and methods, its owner.
	From knowledge.Symbol
	// Cut is set if a limit of the analysis is why the value is not known.
	Cut bool

	typ      typeRef
	prior    Value   // what it was before opaque code could change it
	inputs   []Value // what it was computed from
	nonNil   bool
	isSymbol bool // From itself, not something derived from it
	escaped  bool

	owner  *Unknown // with name, for a field or method of another unknown
	name   string
	fields map[string]*Unknown
	target *cell // what it points to, once something is stored through it
	event  *Event
}

// An Env is an environment variable.
type Env struct {
	Name  string
	Pos   token.Pos
	Stack *Stack
	unset Value // the value without the variable
}

// An Op is an operator or a pure library function applied to other values.
type Op struct {
	Name string
	Args []Value
	// Expr is the comparison in the source, if the Op is one.
	Expr *ast.BinaryExpr
}

// A Choice is one of two values, depending on a condition.
type Choice struct {
	Cond, Then, Else Value
	size             int
}

// A Struct is a struct value. It is never changed: a store makes a new one.
type Struct struct {
	// Literal is the composite literal that the value grew from, if only one.
	Literal *ast.CompositeLit

	typ    typeRef
	fields []Field
	rest   Value // whose fields stand in for those not listed
	size   int
}

// A Field is a field of a Struct with the place where it was last set, if anywhere.
type Field struct {
	Name  string
	Value Value
	Pos   token.Pos
}

// A Func is a function of own source, or one that a model supplies.
type Func struct {
	decl     *program.Decl // nil for a literal
	literal  *ast.FuncLit
	file     *program.File
	scope    *binding
	receiver Value
	typ      typeRef // the named type that it was converted to
	native   func(*Call) Value
	cancels  bool    // a context
	offered  [2]bool // already run for code that ignores signals, and for other code
}

type (
	// pointer is the address of a cell, or of a field within it.
	pointer struct {
		cell *cell
		path []string
		// element is set where it stands in a list for the struct that it points to.
		element bool
	}
	// list is a slice whose elements are all known.
	list struct {
		items []Value
		size  int
	}
	tuple struct{ items []Value }
	// early is a flag's variable as it was read before any Parse.
	early struct {
		flag *Flag
		pos  token.Pos
	}
	// provisional is what a variable holds unless it is changed in a way that only the end of the run can show.
	provisional struct {
		source
		path    []string
		value   Value
		settled Value
	}
	typeName struct{ typ typeRef }
)

func (*Const) symbolic()       {}
func (*Zero) symbolic()        {}
func (*Unknown) symbolic()     {}
func (*Env) symbolic()         {}
func (*Flag) symbolic()        {}
func (*Op) symbolic()          {}
func (*Choice) symbolic()      {}
func (*Struct) symbolic()      {}
func (*Func) symbolic()        {}
func (*pointer) symbolic()     {}
func (*list) symbolic()        {}
func (*tuple) symbolic()       {}
func (*early) symbolic()       {}
func (*provisional) symbolic() {}
func (*typeName) symbolic()    {}
func (*history) symbolic()     {}

// Tuple returns the results of a function that has several.
func Tuple(items ...Value) Value { return &tuple{items} }

// Native returns a function that runs do.
func Native(do func(*Call) Value) *Func { return &Func{native: do} }

// Fields returns the fields that have been set.
func (s *Struct) Fields() []Field { return s.fields }

// Name returns the name of the field that the unknown is, or else of the library function that made it.
func (u *Unknown) Name() string { return cmp.Or(u.name, u.From.Short()) }

// Escaped reports whether code that was not read has been given the value.
func (u *Unknown) Escaped() bool { return u.escaped }

// Uses reports whether a function may make use of its parameter i.
func (f *Func) Uses(i int) bool {
	if f.native != nil {
		return true
	}
	_, signature, body := f.syntax()
	var names []*ast.Ident
	for _, param := range signature.Params.List {
		names = append(names, param.Names...)
	}
	if i >= len(names) || names[i].Name == "_" || body == nil {
		return body == nil
	}
	for node := range ast.Preorder(body) {
		if id, ok := node.(*ast.Ident); ok && id.Name == names[i].Name {
			return true
		}
	}
	return false
}

// size is the number of nodes in v when it is walked as a tree.
func size(v Value) int {
	switch v := v.(type) {
	case *Choice:
		return v.size
	case *Struct:
		return v.size
	case *list:
		return v.size
	}
	return 1
}

func newList(items []Value) Value {
	l := &list{items: items, size: 1}
	for _, item := range items {
		l.size += size(item)
	}
	if l.size > maxAggregate {
		return &Unknown{inputs: items}
	}
	return l
}

// NeverSet reports whether v is nil, or the value of something that nothing has stored to.
func NeverSet(v Value) bool {
	_, zero := v.(*Zero)
	return zero
}
