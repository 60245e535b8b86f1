package models

import (
	"go/token"
	"go/types"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// Text models formatting, parsing and the pure functions on strings.
type Text struct {
	m *interp.Machine
	// Splits lists the values that were split at commas.
	Splits []Split
}

// A Split is a value that the program takes for a list.
type Split struct{ Whole, Parts interp.Value }

// NewText returns the model for one run.
func NewText(m *interp.Machine) *Text { return &Text{m: m} }

// Call implements Model.
func (t *Text) Call(call *Call) interp.Value {
	if call.Spread {
		return nil
	}
	name := call.Symbol.Pkg + "." + call.Symbol.Name
	switch {
	case name == "fmt.Sprintf":
		return t.sprintf(call)
	case name == "fmt.Sprint" && len(call.Args) == 1:
		return t.formatted("%v", call, 0)
	case name == "strings.Join":
		return t.join(call)
	case name == "strconv.FormatInt":
		return t.formatInt(call)
	case call.Role == knowledge.SplitList:
		parts := interp.Derived(call.Pos, call.Args...)
		if separator, _ := interp.Text(call.Arg(1)); separator == "," {
			t.Splits = append(t.Splits, Split{call.Arg(0), parts})
		}
		return parts
	}
	args := call.Args
	if call.Recv != nil {
		args = append([]interp.Value{call.Recv}, args...)
	}
	if len(args) == 0 || symbolic.Arity(name) != len(args) {
		return nil
	}
	result := t.m.Compute(symbolic.Operator{Name: name}, call.Pos, args...)
	if !symbolic.IsParser(name) {
		return result
	}
	err := call.Nothing()
	if len(args) == 1 {
		accepts := t.m.Compute(symbolic.Operator{Name: symbolic.Accepts}, call.Pos, interp.String(name, token.NoPos), args[0])
		err = t.m.Choose(accepts, interp.Zero{}, t.m.Failure())
	}
	return interp.Tuple(result, err)
}

func (t *Text) formatInt(call *Call) interp.Value {
	if base, known := interp.Constant(call.Arg(1)); known && base.Int == 10 {
		return t.m.Compute(symbolic.Operator{Name: "strconv.Itoa"}, call.Pos, call.Arg(0))
	}
	return computed(t.m, call.Pos, call.Args...)
}

// concatenated joins strings.
func concatenated(m *interp.Machine, pos token.Pos, parts []interp.Value) interp.Value {
	if len(parts) == 0 {
		return interp.String("", pos)
	}
	result := parts[0]
	for _, part := range parts[1:] {
		result = m.Compute(symbolic.Operator{Name: "+", Type: symbolic.StringType}, pos, result, part)
	}
	return result
}

func (t *Text) join(call *Call) interp.Value {
	elements, exact, _ := t.m.Elements(call.Arg(0))
	if !exact {
		return interp.Derived(call.Pos, append(elements, call.Args...)...)
	}
	var parts []interp.Value
	for i, element := range elements {
		if separator, known := interp.Text(call.Arg(1)); i > 0 && (!known || separator != "") {
			parts = append(parts, call.Arg(1))
		}
		parts = append(parts, element)
	}
	return concatenated(t.m, call.Pos, parts)
}

func (t *Text) sprintf(call *Call) interp.Value {
	format, known := interp.Text(call.Arg(0))
	var parts []interp.Value
	addLiteral := func(text string) {
		if text != "" {
			parts = append(parts, interp.String(text, call.Pos))
		}
	}
	next := 1
	for known && format != "" {
		literal, rest, found := strings.Cut(format, "%")
		if addLiteral(literal); !found {
			break
		}
		afterFlags := strings.TrimLeft(rest, "0123456789.+- ")
		length := len(rest) - len(afterFlags) + 1
		if known = afterFlags != "" && length <= 4 && !strings.ContainsAny(afterFlags[:1], "*[#"); !known {
			break
		}
		if format = rest[length:]; rest[:length] == "%" {
			addLiteral("%")
			continue
		}
		parts = append(parts, t.formatted("%"+rest[:length], call, next))
		next++
	}
	if !known || next != len(call.Args) {
		return computed(t.m, call.Pos, call.Args...)
	}
	return concatenated(t.m, call.Pos, parts)
}

// formatted returns one argument as a verb prints it.
func (t *Text) formatted(verb string, call *Call, i int) interp.Value {
	m := t.m
	result := m.Split(m.Boxed(call.Arg(i), call.ArgType(i)), call.Pos, func(operand interp.Value) interp.Value {
		box, ok := operand.(*interp.Box)
		if !ok || box.Type == nil {
			return computed(m, call.Pos, m.Unbox(operand))
		}
		return t.formattedBox(verb, box, call.Pos)
	})
	if result == nil {
		return call.Nothing()
	}
	return result
}

func (t *Text) formattedBox(verb string, box *interp.Box, pos token.Pos) interp.Value {
	m := t.m
	flags, letter := verb[:len(verb)-1], verb[len(verb)-1:]
	value, kind := box.Value, interp.ScalarType(box.Type)
	methods := types.NewMethodSet(box.Type)
	prints := letter == "s" || letter == "v" || letter == "q"
	switch {
	case methods.Lookup(nil, "Format") != nil, m.IsLibraryType(box.Type) && kind != symbolic.DurationType:
		return computed(m, pos, value)
	case prints && kind == symbolic.DurationType:
		value, kind = m.Compute(symbolic.Operator{Name: "time.Duration.String"}, pos, value), symbolic.StringType
	case prints && (methods.Lookup(nil, "Error") != nil || methods.Lookup(nil, "String") != nil):
		method := m.Method(box, nil, "Error")
		if methods.Lookup(nil, "Error") == nil {
			method = m.Method(box, nil, "String")
		}
		// fmt recovers from the panic of a nil receiver.
		if _, byPointer := box.Type.(*types.Pointer); method == nil || byPointer && !isAddress(value) {
			return interp.Derived(pos, value)
		}
		value, kind = m.Apply(method, pos), symbolic.StringType
	}
	apply := func(verb string) interp.Value {
		return m.Compute(symbolic.Operator{Name: symbolic.Format}, pos, interp.String(verb, token.NoPos), value)
	}
	switch {
	case kind == symbolic.StringType && (verb == "%s" || verb == "%v"):
		return value
	case kind == symbolic.StringType && prints:
		return apply(verb)
	case kind == symbolic.BoolType && (verb == "%t" || verb == "%v"):
		return apply("%t")
	case symbolic.Int8Type <= kind && kind <= symbolic.DurationType && (letter == "d" || verb == "%v"):
		return apply(flags + "d")
	}
	return computed(m, pos, value)
}

func isAddress(v interp.Value) bool {
	_, ok := v.(*interp.Pointer)
	return ok
}
