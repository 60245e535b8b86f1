package interp

import (
	"go/token"

	"github.com/lelint/lelint/internal/symbolic"
)

// opKey identifies an Op, so that a condition that is written twice is one condition.
type opKey struct {
	symbolic.Operator
	args      [2]Value
	constants [2]symbolic.Scalar
}

// op returns an operation that is not worked out.
func (m *Machine) op(operator symbolic.Operator, pos token.Pos, args ...Value) *Op {
	if len(args) > len(opKey{}.args) {
		return &Op{Operator: operator, Args: args, Pos: pos}
	}
	key := opKey{Operator: operator}
	for i, arg := range args {
		if constant, ok := arg.(*Const); ok {
			key.constants[i] = constant.Scalar
		} else {
			key.args[i] = arg
		}
	}
	if m.ops[key] == nil {
		m.ops[key] = &Op{Operator: operator, Args: args, Pos: pos}
	}
	return m.ops[key]
}

// Defer returns an operation that only the end of the run, or a deployment, can work out.
func (m *Machine) Defer(name string, args ...Value) Value {
	return m.op(symbolic.Operator{Name: name}, token.NoPos, args...)
}

// Compute applies an operator or a pure function to plain values.
func (m *Machine) Compute(operator symbolic.Operator, pos token.Pos, args ...Value) Value {
	scalars := make([]symbolic.Scalar, len(args))
	constant := true
	for i, arg := range args {
		var known bool
		if scalars[i], known = Constant(arg); !known {
			constant = false
		}
		if !isPlain(arg) {
			return Derived(pos, args...)
		}
	}
	if !constant {
		return m.op(operator, pos, args...)
	}
	if result, ok := operator.Apply(scalars); ok {
		return &Const{Scalar: result, Pos: pos}
	}
	return &Unknown{Pos: pos}
}

// Not negates a condition.
func (m *Machine) Not(v Value) Value {
	if value, known := Constant(v); known {
		return Bool(!value.True())
	}
	if op, ok := v.(*Op); ok && op.Name == symbolic.Not {
		return op.Args[0]
	}
	return m.Defer(symbolic.Not, v)
}

// And is the conjunction of two conditions.
func (m *Machine) And(x, y Value) Value { return m.logical(symbolic.And, x, y) }

// Or is the disjunction of two conditions.
func (m *Machine) Or(x, y Value) Value { return m.logical(symbolic.Or, x, y) }

func (m *Machine) logical(name string, x, y Value) Value {
	decisive := name == symbolic.Or
	for _, pair := range [2][2]Value{{x, y}, {y, x}} {
		if value, known := Constant(pair[0]); known && value.True() == decisive {
			return pair[0]
		} else if known {
			return pair[1]
		}
		if op, ok := pair[0].(*Op); ok && op.Name == symbolic.Not && op.Args[0] == pair[1] {
			return Bool(decisive)
		}
	}
	if x == y {
		return x
	}
	return m.Defer(name, x, y)
}

// test builds a condition from a test of each alternative of v. The result is
// made of and, or and not where it can be, because facts follow from those.
func (m *Machine) test(v Value, testOne func(Value) Value) Value {
	m.tick()
	var cond Value
	if choice, ok := m.refine(v).(*Choice); ok {
		then := m.supposing(choice.Cond, true, func() Value { return m.test(choice.Then, testOne) })
		otherwise := m.supposing(choice.Cond, false, func() Value { return m.test(choice.Else, testOne) })
		cond = m.ifThenElse(choice.Cond, then, otherwise)
	} else {
		cond = testOne(m.refine(v))
	}
	if holds, known := m.decided(cond); known {
		return Bool(holds)
	}
	return cond
}

func (m *Machine) ifThenElse(cond, then, otherwise Value) Value {
	if value, known := Constant(then); known && value.True() {
		return m.Or(cond, otherwise)
	} else if known {
		return m.And(m.Not(cond), otherwise)
	}
	if value, known := Constant(otherwise); known && value.True() {
		return m.Or(m.Not(cond), then)
	} else if known {
		return m.And(cond, then)
	}
	if then == otherwise {
		return then
	}
	return m.Or(m.And(cond, then), m.And(m.Not(cond), otherwise))
}

// truth returns a bool value as a condition.
func (m *Machine) truth(v Value) Value {
	return m.test(m.Unbox(v), func(alternative Value) Value {
		if !isPlain(alternative) {
			return Derived(token.NoPos, alternative)
		}
		return alternative
	})
}

// IsNil returns the condition under which v is nil.
func (m *Machine) IsNil(v Value) Value {
	return m.test(v, func(alternative Value) Value {
		switch alternative := alternative.(type) {
		case Zero:
			return Bool(true)
		case *Slice:
			return alternative.isNil
		case *Unknown:
			if !alternative.NonNil {
				return m.Defer(symbolic.IsNil, alternative)
			}
		case *Input, *Op:
			return m.Defer(symbolic.IsNil, alternative)
		}
		return Bool(false)
	})
}

// Failure returns an error that is not nil.
func (m *Machine) Failure() Value { return m.failure }

// OrIfZero returns v, or fallback where v is zero or empty.
func (m *Machine) OrIfZero(v, fallback Value) Value {
	return m.Choose(m.Equal(v, Zero{}), fallback, v)
}
