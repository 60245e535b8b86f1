package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A Value is a symbolic Go value. Values never change, and are compared by identity.
type Value interface{ isValue() }

// A Symbol names a library's package-level declaration, or a method as "Type.Method".
type Symbol struct{ Pkg, Name string }

// Short returns the name without a receiver type.
func (s Symbol) Short() string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// A Const is a known bool, number or string.
type Const struct {
	symbolic.Scalar
	Pos token.Pos
	// Library is set if a library supplies the value for something that was left unset.
	Library bool
}

// Zero is nil, or the value of something that was never set, whatever its type.
type Zero struct{}

// An Unknown is a value that the source does not show.
type Unknown struct {
	Kind symbolic.Kind
	Pos  token.Pos
	// From is the library symbol that produced the value or, through fields and methods, its owner.
	From Symbol
	// Name is that of the field that it is, if it is one.
	Name string
	// Decoded is set while it is just as a decoder has left it. Fields then leads to it from what was decoded, with dots.
	Decoded bool
	Fields  string
	// Prior is what the variable held before it was havocked. All memory that Prior refers to is exposed.
	Prior Value
	// Inputs are what it was computed from.
	Inputs []Value
	Missed
	NonNil bool
	// FileName is set on the error of opening a file.
	FileName Value
	// Unshared is set if no unread code holds on to what it points to.
	Unshared bool
	// ErrOf is the context whose Err it is, if any.
	ErrOf *trace.Event

	isSymbol  bool // it is From itself
	isElement bool // it is Inputs[0][Inputs[1]], or the address of that
	// head is set if it is append(head, Inputs[1]...).
	head    []Value
	members map[string]Value
	target  *cell // what it points to
	event   *trace.Event
}

// Missed holds what would have to be followed to know a value: functions, and the lines of package variables.
type Missed struct {
	// Skipped are those that make the value, and ExposedTo those that may change it.
	Skipped, ExposedTo []ast.Node
}

// First returns one of them, or nil.
func (m Missed) First() ast.Node {
	if len(m.Skipped) > 0 {
		return m.Skipped[0]
	}
	if len(m.ExposedTo) > 0 {
		return m.ExposedTo[0]
	}
	return nil
}

// An Input is a flag or an environment variable.
type Input struct {
	// Kind is FromFlag or FromEnv.
	Kind symbolic.Kind
	// Name is that of a variable, and Flag the ID of a flag.
	Name string
	Flag int
	// Declared is what the program declares of a variable.
	Declared symbolic.Declaration
	// Fallback is the value if the input is not given.
	Fallback Value
	Pos      token.Pos
	// Unparsed is set while the command line has not been parsed into a flag's variable, on this path.
	Unparsed bool
	// ReadEarly is where the variable was read while it was Unparsed, if it was.
	ReadEarly token.Pos
	// MaybeParsed is set on such a read if code out of view may have parsed the flag by then.
	MaybeParsed bool
}

// An Op is an operator or a pure library function applied to other values.
type Op struct {
	symbolic.Operator
	Args []Value
	Pos  token.Pos
	// Expr is the comparison in the source, if the Op is one.
	Expr *ast.BinaryExpr
}

// A Choice is one of two values, depending on a condition.
type Choice struct {
	Cond, Then, Else Value
	leaves           int
}

// A Struct is a struct or an array. It lists only the fields, or the indices, that have been set.
type Struct struct {
	// Literal is the composite literal that the value grew from, if only one.
	Literal *Literal
	fields  []Field
	// rest is the value whose fields stand in for those not listed.
	rest Value
}

// A Literal is one evaluation of a composite literal.
type Literal struct {
	Pos  token.Pos
	Type types.Type
}

// A Field is a field of a Struct, with the place where it was last set, if anywhere.
type Field struct {
	Name  string
	Value Value
	Pos   token.Pos
}

// A Pointer is the address of a variable, or of a field within it.
type Pointer struct {
	cell *cell
	path []string
}

// A Box is an interface value that is not nil: a value with its dynamic type.
type Box struct {
	// Type is nil if it is not known.
	Type  types.Type
	Value Value
}

// An Object is a library's value with an identity, such as a context or a
// flag set, or a channel. It is never nil. The model that made it keeps its state.
type Object struct {
	Type Symbol
	Pos  token.Pos
	// Event is that of a context or channel.
	Event *trace.Event
	// Method, if not nil, gets each call of a method first. It returns nil to leave the call to the Host.
	Method func(*Call) Value
	// Escaped is set once code that was not read has been given it.
	Escaped bool

	isChannel bool
	fields    *cell
}

type tuple struct{ items []Value }

// A bag is a set that only grows. It lets bookkeeping ride on the undo trail: where paths meet, their bags are united.
type bag[T comparable] struct{ items []T }

// A uniter is a bag of any type.
type uniter interface{ unite(Value) Value }

func (b *bag[T]) with(item T) *bag[T] { return &bag[T]{append(slices.Clip(b.items), item)} }

func (b *bag[T]) unite(other Value) Value {
	theirs := other.(*bag[T]).items
	shared := 0
	for shared < min(len(b.items), len(theirs)) && b.items[shared] == theirs[shared] {
		shared++
	}
	if shared == len(b.items) {
		return other
	}
	united := slices.Clip(b.items)
	for _, item := range theirs[shared:] {
		if !slices.Contains(b.items[shared:], item) {
			united = append(united, item)
		}
	}
	if len(united) == len(b.items) {
		return b
	}
	return &bag[T]{united}
}

func (*Const) isValue()   {}
func (Zero) isValue()     {}
func (*Unknown) isValue() {}
func (*Input) isValue()   {}
func (*Op) isValue()      {}
func (*Choice) isValue()  {}
func (*Struct) isValue()  {}
func (*Pointer) isValue() {}
func (*Box) isValue()     {}
func (*Object) isValue()  {}
func (*Func) isValue()    {}
func (*Slice) isValue()   {}
func (*Map) isValue()     {}
func (*tuple) isValue()   {}
func (*bag[T]) isValue()  {}

// Bool returns a constant.
func Bool(b bool) *Const { return &Const{Scalar: symbolic.Bool(b)} }

// String returns a constant that is written at pos.
func String(s string, pos token.Pos) *Const { return &Const{Scalar: symbolic.Text(s), Pos: pos} }

// Int returns a constant that is written at pos.
func Int(n int64, pos token.Pos) *Const { return &Const{Scalar: symbolic.Int(n), Pos: pos} }

// Tuple returns the results of a function that has several.
func Tuple(items ...Value) Value { return &tuple{items} }

// NeverSet reports whether v is nil, or the value of something that nothing has stored to.
func NeverSet(v Value) bool { return v == Zero{} }

// IsChannel reports whether own source has made the object with make.
func (o *Object) IsChannel() bool { return o.isChannel }

// Fields returns the fields that have been set.
func (s *Struct) Fields() []Field { return s.fields }

// IsSymbol reports whether the value is the library function or variable From itself.
func (u *Unknown) IsSymbol() bool { return u.isSymbol }

// Derived returns an unknown that is computed from other values.
func Derived(pos token.Pos, inputs ...Value) *Unknown {
	u := &Unknown{Pos: pos, Inputs: inputs}
	for _, input := range inputs {
		if from, ok := input.(*Unknown); ok && u.First() == nil {
			u.Missed = from.Missed
		}
	}
	return u
}

// Constant returns the value of v, if it is one.
func Constant(v Value) (symbolic.Scalar, bool) {
	switch v := v.(type) {
	case *Const:
		return v.Scalar, true
	case Zero:
		return symbolic.Scalar{}, true
	}
	return symbolic.Scalar{}, false
}

// same reports whether a and b are surely one value.
func same(a, b Value) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *Const:
		b, ok := b.(*Const)
		return ok && a.Library == b.Library && a.Scalar == b.Scalar
	case *Pointer:
		b, ok := b.(*Pointer)
		return ok && a.cell == b.cell && slices.Equal(a.path, b.path)
	case *Box:
		b, ok := b.(*Box)
		return ok && a.Type != nil && b.Type != nil && same(a.Value, b.Value) && types.Identical(a.Type, b.Type)
	}
	return false
}
