package symbolic

import (
	"go/constant"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

const samples = 500

type integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func float(f float64) Scalar { return Scalar{Form: FloatForm, Float: f} }

// number favours the values at which arithmetic goes wrong: those near zero and near a power of two.
func number(r *rand.Rand) int64 {
	near := r.Int64N(5) - 2
	return [...]int64{near, r.Int64N(70), 1<<r.IntN(64) + near, -1<<r.IntN(64) + near, r.Int64()}[r.IntN(5)]
}

// inGo returns the result of compiled code, and false if that panics.
func inGo[T any](compute func() T) (result T, ok bool) {
	defer func() { ok = recover() == nil }()
	return compute(), true
}

func checkIntegers[T integer](t *testing.T, typ Type) {
	r := rand.New(rand.NewPCG(1, uint64(typ)))
	fits := func(n T) bool { return n < 0 || int64(n) >= 0 } // a Scalar lacks the upper half of uint64
	expect := func(name string, want T, defined bool, args ...Scalar) {
		got, ok := Operator{name, typ}.Apply(args)
		if ok != (defined && fits(want)) || ok && (got.Form != IntForm || got.Int != int64(want)) {
			t.Fatalf("%T: %s of %v is %v, %t; Go has %d, %t", want, name, args, got, ok, want, defined)
		}
	}
	for range samples {
		wide := number(r)
		expect(Convert, T(wide), true, Int(wide))
		a, b := T(wide), T(number(r))
		if !fits(a) || !fits(b) {
			continue
		}
		args := []Scalar{Int(int64(a)), Int(int64(b))}
		for name, compute := range map[string]func() T{
			"+": func() T { return a + b }, "-": func() T { return a - b }, "*": func() T { return a * b },
			"/": func() T { return a / b }, "%": func() T { return a % b },
			"&": func() T { return a & b }, "|": func() T { return a | b }, "^": func() T { return a ^ b }, "&^": func() T { return a &^ b },
			"<<": func() T { return a << b }, ">>": func() T { return a >> b },
		} {
			want, defined := inGo(compute)
			expect(name, want, defined, args...)
		}
		for name, want := range map[string]bool{Equal: a == b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b} {
			if got, ok := (Operator{Name: name}).Apply(args); !ok || got != Bool(want) {
				t.Fatalf("%d %s %d is %v, %t", a, name, b, got, ok)
			}
		}
	}
}

func TestIntegersAgreeWithGo(t *testing.T) {
	checkIntegers[int8](t, Int8Type)
	checkIntegers[int16](t, Int16Type)
	checkIntegers[int32](t, Int32Type)
	checkIntegers[int64](t, Int64Type)
	checkIntegers[uint8](t, Uint8Type)
	checkIntegers[uint16](t, Uint16Type)
	checkIntegers[uint32](t, Uint32Type)
	checkIntegers[uint64](t, Uint64Type)
	checkIntegers[time.Duration](t, DurationType)
}

func checkFloats[T float32 | float64](t *testing.T, typ Type) {
	r := rand.New(rand.NewPCG(2, uint64(typ)))
	for range samples {
		a, b := T(number(r))/10, T(number(r))/10
		for name, want := range map[string]T{"+": a + b, "-": a - b, "*": a * b, "/": a / b} {
			finite := !math.IsInf(float64(want), 0) && !math.IsNaN(float64(want))
			got, ok := Operator{name, typ}.Apply([]Scalar{float(float64(a)), float(float64(b))})
			if ok != finite || ok && got != float(float64(want)) {
				t.Fatalf("%T: %v %s %v is %v, %t; Go has %v", want, a, name, b, got, ok, want)
			}
		}
	}
}

func TestFloatsAgreeWithGo(t *testing.T) {
	checkFloats[float32](t, Float32Type)
	checkFloats[float64](t, Float64Type)
}

func TestApply(t *testing.T) {
	var zero Scalar
	for _, c := range []struct {
		name string
		typ  Type
		args []Scalar
		want Scalar
	}{
		{"+", StringType, []Scalar{Text("a"), Text("b")}, Text("ab")},
		{"+", NoType, []Scalar{zero, Text("b")}, Text("b")},
		{"-", Int64Type, []Scalar{zero, Int(2)}, Int(-2)},
		{Equal, NoType, []Scalar{zero, Text("")}, Bool(true)},
		{Equal, NoType, []Scalar{zero, Bool(true)}, Bool(false)},
		{"<", NoType, []Scalar{Text("10"), Text("9")}, Bool(true)},
		{"<", NoType, []Scalar{Int(1), float(1.5)}, Bool(true)},
		{Convert, Int64Type, []Scalar{float(-2.9)}, Int(-2)},
		{Convert, Float32Type, []Scalar{float(0.1)}, float(float64(float32(0.1)))},
		{Len, NoType, []Scalar{Text("é")}, Int(2)},
		{Slice, NoType, []Scalar{Text("shop"), Int(1), Int(4)}, Text("hop")},
		{Format, NoType, []Scalar{Text("%03d"), Int(7)}, Text("007")},
		{Accepts, NoType, []Scalar{Text("strconv.Atoi"), Text("0x10")}, Bool(false)},
		{"strconv.ParseInt", NoType, []Scalar{Text("0x10"), Int(0), Int(64)}, Int(16)},
		{"strings.ToUpper", NoType, []Scalar{Text("a")}, Text("A")},
		{"strings.Trim", NoType, []Scalar{Text("aba"), Text("a")}, Text("b")},
		{"strings.TrimPrefix", NoType, []Scalar{Text("aba"), Text("a")}, Text("ba")},
		{"strings.TrimSuffix", NoType, []Scalar{Text("aba"), Text("a")}, Text("ab")},
		{"strings.HasPrefix", NoType, []Scalar{Text("ab"), Text("b")}, Bool(false)},
		{"strings.HasSuffix", NoType, []Scalar{Text("ab"), Text("b")}, Bool(true)},
		{"strings.ReplaceAll", NoType, []Scalar{Text("a_b_c"), Text("_"), Text("-")}, Text("a-b-c")},
		{"time.ParseDuration", NoType, []Scalar{Text("1m30s")}, Duration(90 * time.Second)},
		{"time.Duration.Seconds", NoType, []Scalar{Duration(1500 * time.Millisecond)}, float(1.5)},
	} {
		if got, ok := (Operator{c.name, c.typ}).Apply(c.args); !ok || got != c.want {
			t.Errorf("%s of %v is %v, %t; want %v", c.name, c.args, got, ok, c.want)
		}
	}
}

func TestApplyRefuses(t *testing.T) {
	for why, c := range map[string]struct {
		Operator
		args []Scalar
	}{
		"a slice past the end":      {Operator{Name: Slice}, []Scalar{Text("a"), Int(0), Int(2)}},
		"a slice backwards":         {Operator{Name: Slice}, []Scalar{Text("ab"), Int(2), Int(1)}},
		"a float that does not fit": {Operator{Convert, Int8Type}, []Scalar{float(300)}},
		"a float past int64":        {Operator{Convert, Int64Type}, []Scalar{float(1e19)}},
		"numbers of no known type":  {Operator{Name: "+"}, []Scalar{Int(1), Int(2)}},
		"text against a number":     {Operator{Name: Equal}, []Scalar{Text("1"), Int(1)}},
		"text that does not parse":  {Operator{Name: "time.ParseDuration"}, []Scalar{Text("15")}},
		"too few arguments":         {Operator{Name: "strings.Trim"}, []Scalar{Text("a")}},
		"an unknown function":       {Operator{Name: "lib.Join"}, []Scalar{Text("a"), Text("b")}},
		"a string of 16 MB":         {Operator{"+", StringType}, []Scalar{Text(strings.Repeat("a", 1<<24)), Text("a")}},
	} {
		if got, ok := c.Apply(c.args); ok {
			t.Errorf("%s gives %.20v", why, got)
		}
	}
}

func TestAUnitThatIsAppliedTwiceIsNoted(t *testing.T) {
	apply := func(name string, x, y Scalar) Scalar {
		result, _ := Operator{name, DurationType}.Apply([]Scalar{x, y})
		return result
	}
	second := Duration(time.Second)
	twice := apply("*", second, second)
	for name, c := range map[string]struct {
		got  Scalar
		want bool
	}{
		"a number of units":      {apply("*", Int(15), second), false},
		"a duration of units":    {twice, true},
		"and then a sum":         {apply("+", second, twice), true},
		"and then a half":        {apply("/", twice, Int(2)), true},
		"and then divided again": {apply("/", twice, second), false},
	} {
		if c.got.UnitTwice != c.want {
			t.Errorf("%s: got %+v", name, c.got)
		}
	}
}

func TestFromConstant(t *testing.T) {
	for _, c := range []struct {
		value constant.Value
		typ   Type
		want  Scalar
		ok    bool
	}{
		{constant.MakeFloat64(2e9), DurationType, Int(2e9), true},
		{constant.MakeInt64(2), Float64Type, float(2), true},
		{constant.MakeFloat64(0.1), Float32Type, float(float64(float32(0.1))), true},
		{constant.MakeUint64(math.MaxUint64), Uint64Type, Scalar{}, false},
		{constant.MakeImag(constant.MakeInt64(1)), NoType, Scalar{}, false},
	} {
		if got, ok := FromConstant(c.value, c.typ); ok != c.ok || ok && got != c.want {
			t.Errorf("%v is %v, %t; want %v, %t", c.value, got, ok, c.want, c.ok)
		}
	}
}
