package symbolic

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Names of the functions here that no library has.
const (
	// Format is fmt.Sprintf of one verb and one operand without methods.
	Format = "format"
	// Accepts tests whether the parser that its first argument names takes its second.
	Accepts = "accepts"
)

// A function is a pure function of the standard library on scalars. Each is computed by the real one.
type function struct {
	arity int
	apply func(args []Scalar) (Scalar, bool)
}

// Arity returns how many arguments the pure function of this name takes, or 0 if there is none.
func Arity(name string) int { return pureFunction(name).arity }

// IsParser reports whether the pure function returns an error too. Its result is unknown where it fails.
func IsParser(name string) bool { return parser(name).apply != nil }

func pureFunction(name string) function {
	if !strings.Contains(name, ".") && name != Format && name != Accepts {
		return function{}
	}
	for _, lookUp := range [...]func(string) function{textFunction, numberFunction, parser} {
		if found := lookUp(name); found.apply != nil {
			return found
		}
	}
	return function{}
}

func textFunction(name string) function {
	unary := func(f func(string) string) function {
		return function{1, func(a []Scalar) (Scalar, bool) { return Text(f(a[0].String)), true }}
	}
	binary := func(f func(string, string) string) function {
		return function{2, func(a []Scalar) (Scalar, bool) { return Text(f(a[0].String, a[1].String)), true }}
	}
	test := func(f func(string, string) bool) function {
		return function{2, func(a []Scalar) (Scalar, bool) { return Bool(f(a[0].String, a[1].String)), true }}
	}
	switch name {
	case "strings.ToLower":
		return unary(strings.ToLower)
	case "strings.ToUpper":
		return unary(strings.ToUpper)
	case "strings.TrimSpace":
		return unary(strings.TrimSpace)
	case "strings.Trim":
		return binary(strings.Trim)
	case "strings.TrimPrefix":
		return binary(strings.TrimPrefix)
	case "strings.TrimSuffix":
		return binary(strings.TrimSuffix)
	case "strings.EqualFold":
		return test(strings.EqualFold)
	case "strings.Contains":
		return test(strings.Contains)
	case "strings.HasPrefix":
		return test(strings.HasPrefix)
	case "strings.HasSuffix":
		return test(strings.HasSuffix)
	case "strings.ReplaceAll":
		return function{3, replaceAll}
	case Format:
		return function{2, format}
	case Accepts:
		return function{2, accepts}
	}
	return function{}
}

func replaceAll(a []Scalar) (Scalar, bool) {
	if len(a[0].String)*len(a[2].String) > maxText {
		return Scalar{}, false
	}
	return Text(strings.ReplaceAll(a[0].String, a[1].String, a[2].String)), true
}

func format(a []Scalar) (Scalar, bool) {
	verb := a[0].String
	switch operand := a[1]; {
	case verb == "%t":
		return Text(strconv.FormatBool(operand.True())), true
	case strings.HasSuffix(verb, "d"):
		return Text(fmt.Sprintf(verb, operand.Int)), true
	default:
		return Text(fmt.Sprintf(verb, operand.String)), true
	}
}

func accepts(a []Scalar) (Scalar, bool) {
	parse := parser(a[0].String)
	if parse.apply == nil {
		return Scalar{}, false
	}
	_, ok := parse.apply(a[1:])
	return Bool(ok), true
}

func numberFunction(name string) function {
	ofDuration := func(f func(time.Duration) Scalar) function {
		return function{1, func(a []Scalar) (Scalar, bool) { return f(time.Duration(a[0].Int)), !a[0].UnitTwice }}
	}
	switch name {
	case "strconv.Itoa":
		return function{1, func(a []Scalar) (Scalar, bool) { return Text(strconv.FormatInt(a[0].Int, 10)), true }}
	case "strconv.FormatBool":
		return function{1, func(a []Scalar) (Scalar, bool) { return Text(strconv.FormatBool(a[0].True())), true }}
	case "time.Duration.String":
		return ofDuration(func(d time.Duration) Scalar { return Text(d.String()) })
	case "time.Duration.Seconds":
		return ofDuration(func(d time.Duration) Scalar { return Scalar{Form: FloatForm, Float: d.Seconds()} })
	case "time.Duration.Milliseconds":
		return ofDuration(func(d time.Duration) Scalar { return Int(d.Milliseconds()) })
	}
	return function{}
}

func parser(name string) function {
	switch name {
	case "time.ParseDuration":
		return function{1, func(a []Scalar) (Scalar, bool) {
			d, err := time.ParseDuration(a[0].String)
			return Duration(d), err == nil
		}}
	case "strconv.ParseBool":
		return function{1, func(a []Scalar) (Scalar, bool) {
			b, err := strconv.ParseBool(a[0].String)
			return Bool(b), err == nil
		}}
	case "strconv.Atoi":
		return function{1, func(a []Scalar) (Scalar, bool) {
			n, err := strconv.ParseInt(a[0].String, 10, 64)
			return Int(n), err == nil
		}}
	case "strconv.ParseInt":
		return function{3, func(a []Scalar) (Scalar, bool) {
			n, err := strconv.ParseInt(a[0].String, int(a[1].Int), int(a[2].Int))
			return Int(n), err == nil
		}}
	}
	return function{}
}
