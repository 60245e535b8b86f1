package symbolic

import (
	"go/constant"
	"math"
	"time"
)

// A Form says which field of a Scalar holds its value.
type Form uint8

// The forms. The zero Scalar has none: it is the zero value of whichever type it is used as.
const (
	NoForm Form = iota
	BoolForm
	IntForm
	FloatForm
	StringForm
)

// A Scalar is a known bool, number or string.
type Scalar struct {
	Form Form
	// Int holds an integer, or 1 for true.
	Int    int64
	Float  float64
	String string
	// UnitTwice is set if a duration was multiplied by a unit of time again. Int may then have overflowed.
	UnitTwice bool
}

// Bool returns a scalar.
func Bool(b bool) Scalar {
	if b {
		return Scalar{Form: BoolForm, Int: 1}
	}
	return Scalar{Form: BoolForm}
}

// Int returns a scalar.
func Int(n int64) Scalar { return Scalar{Form: IntForm, Int: n} }

// Text returns a scalar.
func Text(s string) Scalar { return Scalar{Form: StringForm, String: s} }

// Duration returns a scalar.
func Duration(d time.Duration) Scalar { return Int(int64(d)) }

// FromConstant returns a constant of go/types as a value of typ. It reports
// false for a complex number, and for an integer that does not fit in an int64.
func FromConstant(value constant.Value, typ Type) (Scalar, bool) {
	switch {
	case value.Kind() == constant.Bool:
		return Bool(constant.BoolVal(value)), true
	case value.Kind() == constant.String:
		return Text(constant.StringVal(value)), true
	case value.Kind() != constant.Int && value.Kind() != constant.Float:
		return Scalar{}, false
	case typ.isFloat(), !typ.isInteger() && value.Kind() == constant.Float:
		f, _ := constant.Float64Val(value)
		return typ.float(f)
	}
	n, exact := constant.Int64Val(constant.ToInt(value))
	return Int(n), exact
}

// True reports whether s is the bool true.
func (s Scalar) True() bool { return s.Form == BoolForm && s.Int != 0 }

// Text returns s if it is a string, and otherwise "".
func (s Scalar) Text() string { return s.String }

// IsNumber reports whether s is a number.
func (s Scalar) IsNumber() bool { return s.Form == IntForm || s.Form == FloatForm }

// Duration returns a whole number as nanoseconds. It reports false for any other value.
func (s Scalar) Duration() (time.Duration, bool) {
	if s.Form == FloatForm {
		return time.Duration(s.Float), s.Float == math.Trunc(s.Float) && math.Abs(s.Float) < math.MaxInt64
	}
	return time.Duration(s.Int), s.Form == IntForm || s.Form == NoForm
}

// IsZero reports whether s is the zero value of its type.
func (s Scalar) IsZero() bool { return s.Int == 0 && s.Float == 0 && s.String == "" }

// Equal reports whether two values are the same.
func (s Scalar) Equal(other Scalar) bool {
	return s == other || s.IsZero() && other.IsZero()
}

func (s Scalar) asFloat() float64 {
	if s.Form == FloatForm {
		return s.Float
	}
	return float64(s.Int)
}

// A Type is the basic type in which an operation is done.
type Type uint8

// The types. int, uint and uintptr are taken to have 64 bits.
const (
	NoType Type = iota
	BoolType
	StringType
	Int8Type
	Int16Type
	Int32Type
	Int64Type
	Uint8Type
	Uint16Type
	Uint32Type
	Uint64Type
	// DurationType is Int64Type, and notes a unit that is applied twice.
	DurationType
	Float32Type
	Float64Type
)

func (t Type) isInteger() bool { return Int8Type <= t && t <= DurationType }
func (t Type) isFloat() bool   { return t == Float32Type || t == Float64Type }

// integer wraps n around to the width of t. The upper half of uint64 cannot be held.
func (t Type) integer(n int64) (Scalar, bool) {
	switch t {
	case Int8Type:
		n = int64(int8(n))
	case Int16Type:
		n = int64(int16(n))
	case Int32Type:
		n = int64(int32(n))
	case Uint8Type:
		n = int64(uint8(n))
	case Uint16Type:
		n = int64(uint16(n))
	case Uint32Type:
		n = int64(uint32(n))
	}
	return Int(n), t != Uint64Type || n >= 0
}

func (t Type) float(f float64) (Scalar, bool) {
	if t == Float32Type {
		f = float64(float32(f))
	}
	return Scalar{Form: FloatForm, Float: f}, !math.IsInf(f, 0) && !math.IsNaN(f)
}
