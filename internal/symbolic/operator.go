package symbolic

import (
	"cmp"
	"math"
	"time"
)

// maxText is the length of the longest string that is computed.
const maxText = 1 << 16

// The names of operators that are not spelt as in Go.
const (
	And     = "&&"
	Or      = "||"
	Not     = "!"
	Equal   = "=="
	Convert = "convert"
	Len     = "len"
	// Slice is s[i:j] of a string.
	Slice = "slice"
	// IsNil tests a value whose nilness is open.
	IsNil = "nil"
	// Given tests whether a flag or an environment variable is set.
	Given = "given"
	// OrElse is its first argument, or its second where the first was never set.
	OrElse = "or else"
	// Linked is its argument: the compiled-in value of a variable that the linker's -X can replace.
	Linked = "linked"
	// NonEmpty is its first argument, or its second where the first is "". The first has all the origins.
	NonEmpty = "non-empty"
	// Unless is its first argument, but is not known where its second surely holds. The first has all the origins.
	Unless = "unless"
	// Fails is its argument: the condition under which a library refuses the environment.
	// It has no origins, and only a deployment settles it.
	Fails = "fails"
	// Opens tests whether the file at a path can be read. It has no origins, and only a deployment settles it.
	Opens = "opens"
)

// An Operator is one of Go's, one of those above, or a pure library function such as "strings.ToLower".
type Operator struct {
	Name string
	// Type is that of the result of arithmetic or of a conversion.
	Type Type
}

// Compares reports whether the operator is a comparison.
func (o Operator) Compares() bool {
	switch o.Name {
	case Equal, "<", "<=", ">", ">=":
		return true
	}
	return false
}

// Apply computes the result. It reports false where Go would panic, or where the result is not certain.
func (o Operator) Apply(args []Scalar) (Scalar, bool) {
	if function := pureFunction(o.Name); function.apply != nil {
		if len(args) != function.arity {
			return Scalar{}, false
		}
		result, ok := function.apply(args)
		return result, ok && len(result.String) <= maxText
	}
	switch {
	case o.Name == Linked:
		return args[0], true
	case isDecoder(o.Name):
		result, how := decode(o.Name, args[0], o.Type)
		return result, how == decoded
	case o.Name == Refuses:
		_, how := decode(args[0].String, args[1], o.Type)
		return Bool(how == refused), how != unsure
	case o.Name == Convert:
		return convert(args[0], o.Type)
	case o.Name == Len:
		return Int(int64(len(args[0].String))), args[0].Form == StringForm
	case o.Name == Slice:
		return substring(args[0].String, args[1].Int, args[2].Int)
	case len(args) != 2:
		return Scalar{}, false
	case o.Compares():
		return compare(o.Name, args[0], args[1])
	case o.Type.isInteger():
		return o.integerArithmetic(args[0], args[1])
	case o.Type.isFloat():
		return o.floatArithmetic(args[0].asFloat(), args[1].asFloat())
	}
	joinsText := o.Name == "+" && (o.Type == StringType || args[0].Form == StringForm || args[1].Form == StringForm)
	if !joinsText || len(args[0].String)+len(args[1].String) > maxText {
		return Scalar{}, false
	}
	return Text(args[0].String + args[1].String), true
}

func substring(s string, low, high int64) (Scalar, bool) {
	if low < 0 || low > high || high > int64(len(s)) {
		return Scalar{}, false
	}
	return Text(s[low:high]), true
}

func convert(x Scalar, to Type) (Scalar, bool) {
	switch {
	case to == Float32Type && x.Form == IntForm:
		return to.float(float64(float32(x.Int))) // rounding twice can give another result
	case to.isFloat():
		return to.float(x.asFloat())
	case !to.isInteger() || x.Form == StringForm:
		return Scalar{}, false
	case x.Form == FloatForm:
		// Go leaves the result open where the value does not fit.
		result, ok := to.integer(int64(x.Float))
		return result, ok && math.Abs(x.Float) < math.MaxInt64 && result.Int == int64(x.Float)
	}
	result, ok := to.integer(x.Int)
	result.UnitTwice = x.UnitTwice
	return result, ok
}

func compare(name string, x, y Scalar) (Scalar, bool) {
	var order int
	switch {
	case x.Form != y.Form && x.Form != NoForm && y.Form != NoForm && (!x.IsNumber() || !y.IsNumber()):
		return Scalar{}, false
	case x.Form == FloatForm || y.Form == FloatForm:
		order = cmp.Compare(x.asFloat(), y.asFloat())
	default:
		order = cmp.Or(cmp.Compare(x.Int, y.Int), cmp.Compare(x.String, y.String))
	}
	switch name {
	case "<":
		return Bool(order < 0), true
	case "<=":
		return Bool(order <= 0), true
	case ">":
		return Bool(order > 0), true
	case ">=":
		return Bool(order >= 0), true
	}
	return Bool(order == 0), true
}

func (o Operator) integerArithmetic(x, y Scalar) (Scalar, bool) {
	first, firstIsWhole := x.Duration()
	second, secondIsWhole := y.Duration()
	a, b := int64(first), int64(second)
	panics := b == 0 && (o.Name == "/" || o.Name == "%") || b < 0 && (o.Name == "<<" || o.Name == ">>")
	if !firstIsWhole || !secondIsWhole || panics {
		return Scalar{}, false
	}
	var n int64
	switch o.Name {
	case "+":
		n = a + b
	case "-":
		n = a - b
	case "*":
		n = a * b
	case "/":
		n = a / b
	case "%":
		n = a % b
	case "&":
		n = a & b
	case "|":
		n = a | b
	case "^":
		n = a ^ b
	case "&^":
		n = a &^ b
	case "<<":
		n = a << b
	case ">>":
		n = a >> b
	default:
		return Scalar{}, false
	}
	result, ok := o.Type.integer(n)
	if o.Type == DurationType {
		result.UnitTwice = x.UnitTwice && (o.Name != "/" || second < time.Millisecond) || y.UnitTwice || o.Name == "*" && AppliesUnitTwice(first, second)
	}
	return result, ok
}

// AppliesUnitTwice reports whether both factors of a product are durations
// already. Nobody writes a timing as a million or more of a unit.
func AppliesUnitTwice(x, y time.Duration) bool {
	return x >= time.Millisecond && y >= time.Millisecond
}

func (o Operator) floatArithmetic(a, b float64) (Scalar, bool) {
	switch o.Name {
	case "+":
		return o.Type.float(a + b)
	case "-":
		return o.Type.float(a - b)
	case "*":
		return o.Type.float(a * b)
	case "/":
		return o.Type.float(a / b)
	}
	return Scalar{}, false
}
