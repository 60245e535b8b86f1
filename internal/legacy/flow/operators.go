package flow

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"strconv"
	"strings"
	"time"
)

// Names of the operations that are not Go's binary operators or library functions.
const (
	opAnd     = "&&"
	opOr      = "||"
	opNot     = "!"
	opNil     = "nil"     // the argument is nil
	opGiven   = "given"   // the flag or variable is set
	opOrElse  = "or"      // the first argument, unless it was never set
	opInteger = "integer" // conversion
)

// opKey identifies an Op, so that a condition written twice is one condition.
type opKey struct {
	name     string
	x, y     Value
	constant string
}

// Or returns v, or fallback where v was never set.
func Or(v, fallback Value) Value {
	switch v.(type) {
	case *Zero:
		return fallback
	case *Choice, *provisional, *Op:
		return &Op{Name: opOrElse, Args: []Value{v, fallback}}
	}
	return v
}

// OrIfZero returns v, or fallback where v is zero or empty.
func (m *Machine) OrIfZero(v, fallback Value) Value {
	return m.Choose(m.Compute("==", v, &Const{}), fallback, v)
}

// Not negates a condition.
func (m *Machine) Not(v Value) Value {
	if holds, known := constantTruth(v); known {
		return Bool(!holds)
	}
	if op, ok := v.(*Op); ok && op.Name == opNot {
		return op.Args[0]
	}
	return m.op(opNot, v)
}

// And is the conjunction of two conditions.
func (m *Machine) And(x, y Value) Value { return m.logical(opAnd, x, y) }

func (m *Machine) logical(name string, x, y Value) Value {
	for _, pair := range [2][2]Value{{x, y}, {y, x}} {
		if holds, known := constantTruth(pair[0]); known {
			if holds == (name == opOr) {
				return pair[0]
			}
			return pair[1]
		}
	}
	return m.op(name, x, y)
}

func constantTruth(v Value) (holds, known bool) {
	s, known := constantOf(v)
	return s.True(), known
}

func constantOf(v Value) (Scalar, bool) {
	switch v := v.(type) {
	case *Const:
		return v.Scalar, true
	case *Zero:
		return Scalar{}, true
	}
	return Scalar{}, false
}

func unnegated(cond Value) (_ Value, positive bool) {
	if op, ok := cond.(*Op); ok && op.Name == opNot {
		return op.Args[0], false
	}
	return cond, true
}

func (m *Machine) isNil(v Value) Value {
	switch v := v.(type) {
	case *Zero:
		return Bool(true)
	case *Choice:
		return m.Choose(v.Cond, m.isNil(v.Then), m.isNil(v.Else))
	case *Unknown:
		if !v.nonNil {
			return m.op(opNil, v)
		}
	case *provisional, *Flag, *early, *Op:
		return m.op(opNil, v)
	}
	return Bool(false)
}

// Compute applies an operator or one of the functions in apply.
func (m *Machine) Compute(name string, args ...Value) Value {
	scalars := make([]Scalar, len(args))
	result := &Const{}
	for i, arg := range args {
		var known bool
		if scalars[i], known = constantOf(arg); !known {
			return m.op(name, args...)
		}
		if c, ok := arg.(*Const); ok && !result.Pos.IsValid() {
			result.Pos = c.Pos
		}
	}
	var ok bool
	if result.Scalar, ok = apply(name, scalars); !ok {
		return &Unknown{Pos: result.Pos}
	}
	return result
}

func (m *Machine) op(name string, args ...Value) Value {
	if len(args) > 2 {
		return &Op{Name: name, Args: args}
	}
	key := opKey{name: name, x: args[0]}
	if len(args) == 2 {
		key.y = args[1]
		if s, known := constantOf(args[1]); known {
			key.y, key.constant = nil, fmt.Sprint(s.val, s.Units)
		}
	}
	if m.ops[key] == nil {
		m.ops[key] = &Op{Name: name, Args: args}
	}
	return m.ops[key]
}

// operate applies a binary operator of the source.
func (m *Machine) operate(op token.Token, x, y Value, expr *ast.BinaryExpr) Value {
	if op == token.NEQ {
		return m.Not(m.operate(token.EQL, x, y, expr))
	}
	if op == token.EQL && (isReference(x) || isReference(y)) {
		return &Unknown{inputs: []Value{x, y}}
	}
	result := m.Compute(op.String(), x, y)
	if comparison, ok := result.(*Op); ok && op.Precedence() == token.EQL.Precedence() && comparison.Expr == nil {
		comparison.Expr = expr
	}
	return result
}

// computes reports whether apply knows a library function.
func computes(name string) bool {
	switch name {
	case "fmt.Sprintf", "time.ParseDuration", "strconv.ParseBool", "strconv.Atoi", "strconv.ParseInt", "strconv.Itoa",
		"strings.ToLower", "strings.ToUpper", "strings.TrimSpace", "strings.TrimSuffix", "strings.TrimPrefix",
		"strings.ReplaceAll", "strings.EqualFold":
		return true
	}
	return false
}

func apply(name string, args []Scalar) (Scalar, bool) {
	arg := func(i int) Scalar {
		if i < len(args) {
			return args[i]
		}
		return Scalar{}
	}
	first := arg(0).Text()
	switch name {
	case opInteger:
		if arg(0).IsNumber() {
			return Scalar{truncated(arg(0).val), arg(0).Units}, true
		}
		return arg(0), true
	case "len":
		return integer(int64(len(first)), token.NoPos).Scalar, true
	case "fmt.Sprintf":
		return sprintf(first, args[1:])
	case "time.ParseDuration":
		d, err := time.ParseDuration(first)
		return duration(d), err == nil
	case "strconv.ParseBool":
		b, err := strconv.ParseBool(first)
		return Bool(b).Scalar, err == nil
	case "strconv.Atoi", "strconv.ParseInt":
		n, err := strconv.ParseInt(first, 10, 64)
		return integer(n, token.NoPos).Scalar, err == nil
	case "strconv.Itoa":
		return sprintf("%d", args)
	case "strings.ToLower":
		return text(strings.ToLower(first)), true
	case "strings.ToUpper":
		return text(strings.ToUpper(first)), true
	case "strings.TrimSpace":
		return text(strings.TrimSpace(first)), true
	case "strings.TrimSuffix":
		return text(strings.TrimSuffix(first, arg(1).Text())), true
	case "strings.TrimPrefix":
		return text(strings.TrimPrefix(first, arg(1).Text())), true
	case "strings.ReplaceAll":
		if len(first)*len(arg(2).Text()) > maxText {
			return Scalar{}, false
		}
		return text(strings.ReplaceAll(first, arg(1).Text(), arg(2).Text())), true
	case "strings.EqualFold":
		return Bool(strings.EqualFold(first, arg(1).Text())).Scalar, true
	}
	for op := token.ADD; op <= token.GEQ; op++ {
		if op.String() == name {
			return binary(op, arg(0), arg(1))
		}
	}
	return Scalar{}, false
}

// sprintf formats strings with %s and %v, and bare integers with %d and %v.
// Anything else depends on types that a Scalar does not keep.
func sprintf(format string, args []Scalar) (Scalar, bool) {
	var out strings.Builder
	for _, arg := range args {
		before, after, found := strings.Cut(format, "%")
		if !found || after == "" {
			return Scalar{}, false
		}
		out.WriteString(before)
		switch verb := after[0]; {
		case verb == 's' && arg.val == nil, (verb == 's' || verb == 'v') && arg.kind() == constant.String:
			out.WriteString(arg.Text())
		case (verb == 'd' || verb == 'v' && arg.Units == 0) && arg.kind() == constant.Int:
			out.WriteString(arg.val.ExactString())
		default:
			return Scalar{}, false
		}
		format = after[1:]
	}
	return text(out.String() + format), !strings.Contains(format, "%") && out.Len() <= maxText
}
