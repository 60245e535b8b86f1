package flow

import (
	"go/constant"
	"go/token"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

// A Scalar is a known bool, number or string. The zero Scalar is the zero
// value of whichever type it is used as.
type Scalar struct {
	val constant.Value
	// Units counts the units of time multiplied into a number: 1 for a proper
	// duration, 0 for a bare number, 2 for a duration times a unit.
	Units int
}

// Bool returns a constant.
func Bool(b bool) *Const { return &Const{Scalar: Scalar{val: constant.MakeBool(b)}} }

// String returns a constant written at pos.
func String(s string, pos token.Pos) *Const { return &Const{Scalar: text(s), Pos: pos} }

// integer returns a constant written at pos.
func integer(n int64, pos token.Pos) *Const {
	return &Const{Scalar: Scalar{val: constant.MakeInt64(n)}, Pos: pos}
}

// Duration returns a constant written at pos.
func Duration(d time.Duration, pos token.Pos) *Const { return &Const{Scalar: duration(d), Pos: pos} }

func literal(l knowledge.Literal, pos token.Pos) Value {
	switch {
	case l.Text != "":
		return String(l.Text, pos)
	case l.Duration == time.Nanosecond: // which scales nothing
		return integer(1, pos)
	case l.Duration != 0:
		return Duration(l.Duration, pos)
	case l.True:
		return &Const{Scalar: Bool(true).Scalar, Pos: pos}
	}
	return &Const{Pos: pos}
}

func text(s string) Scalar { return Scalar{val: constant.MakeString(s)} }

func duration(d time.Duration) Scalar { return Scalar{constant.MakeInt64(int64(d)), 1} }

func (s Scalar) kind() constant.Kind {
	if s.val == nil {
		return constant.Unknown
	}
	return s.val.Kind()
}

// True reports whether s is the bool true.
func (s Scalar) True() bool { return s.kind() == constant.Bool && constant.BoolVal(s.val) }

// Text returns s if it is a string, and otherwise "".
func (s Scalar) Text() string {
	if s.kind() != constant.String {
		return ""
	}
	return constant.StringVal(s.val)
}

// IsNumber reports whether s is a number.
func (s Scalar) IsNumber() bool { return s.kind() == constant.Int || s.kind() == constant.Float }

// Duration returns a number as nanoseconds. It reports false if s is no number or does not fit.
func (s Scalar) Duration() (time.Duration, bool) {
	if !s.IsNumber() {
		return 0, s.val == nil
	}
	n, exact := constant.Int64Val(truncated(s.val))
	return time.Duration(n), exact
}

// IsZero reports whether s is the zero value of its type.
func (s Scalar) IsZero() bool {
	if s.IsNumber() {
		return constant.Sign(s.val) == 0
	}
	return !s.True() && s.Text() == ""
}

// Equal reports whether two values are the same.
func (s Scalar) Equal(other Scalar) bool {
	result, ok := binary(token.EQL, s, other)
	return ok && result.True() && s.Units == other.Units
}

// like gives a zero Scalar the kind of other.
func (s Scalar) like(other Scalar) Scalar {
	switch {
	case s.val != nil:
		return s
	case other.kind() == constant.String:
		return text("")
	case other.kind() == constant.Bool:
		return Bool(false).Scalar
	}
	return integer(0, token.NoPos).Scalar
}

func truncated(n constant.Value) constant.Value {
	if n.Kind() == constant.Int {
		return n
	}
	if whole := constant.ToInt(n); whole.Kind() == constant.Int {
		return whole
	}
	f, _ := constant.Float64Val(n)
	return constant.MakeInt64(int64(f))
}

// binary applies an operator. It reports false for what would not compile or would panic.
func binary(op token.Token, x, y Scalar) (Scalar, bool) {
	if x.val == nil && y.val == nil && op.Precedence() != token.EQL.Precedence() {
		return Scalar{}, true
	}
	x = x.like(y)
	y = y.like(x)
	numbers := x.IsNumber() && y.IsNumber()
	if !numbers && x.kind() != y.kind() || x.kind() == constant.Unknown || x.kind() == constant.Complex {
		return Scalar{}, false
	}
	switch {
	case op == token.EQL, op == token.NEQ, op.Precedence() == token.EQL.Precedence() && x.kind() != constant.Bool:
		return Bool(constant.Compare(x.val, op, y.val)).Scalar, true
	case numbers:
		return arithmetic(op, x, y)
	case op == token.ADD && x.kind() == constant.String && len(x.Text())+len(y.Text()) <= maxText:
		return text(x.Text() + y.Text()), true
	}
	return Scalar{}, false
}

func arithmetic(op token.Token, x, y Scalar) (Scalar, bool) {
	const maxBits = 256
	integers := x.kind() == constant.Int && y.kind() == constant.Int
	units := max(x.Units, y.Units)
	switch {
	case op == token.ADD, op == token.SUB:
	case op == token.MUL:
		units = x.Units + y.Units
	case op == token.QUO && !y.IsZero():
		units = x.Units - y.Units
		if integers {
			op = token.QUO_ASSIGN // go/constant's name for integer division
		}
	case op == token.REM && integers && !y.IsZero():
	default:
		return Scalar{}, false
	}
	result := constant.BinaryOp(x.val, op, y.val)
	if result.Kind() == constant.Unknown || result.Kind() == constant.Int && constant.BitLen(result) > maxBits {
		return Scalar{}, false
	}
	return Scalar{result, units}, true
}
