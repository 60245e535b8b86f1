package symbolic

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// The operators that give their argument as a value of the operator's Type. Each parses text as
// some libraries do, and passes anything else through: that is a default, which has the type already.
const (
	// Decode takes only the text on which all libraries agree, and so not "010".
	Decode = "decode"
	// DecodeDecimal takes integers in base 10.
	DecodeDecimal = "decode decimal"
	// DecodeLiteral takes integers as Go spells them.
	DecodeLiteral = "decode literal"
	// DecodeWeakly is mapstructure's: as DecodeLiteral, but "" is false or 0.
	DecodeWeakly = "decode weakly"
	// DecodeYesNo is kong's for a bool: true, 1 or yes, and false, 0 or no, in any case.
	DecodeYesNo = "decode yes or no"
	// DecodeDays takes durations with the units d and w too.
	DecodeDays = "decode days"
	// DecodeTruncated takes an integer as a float, and drops its fraction.
	DecodeTruncated = "decode truncated"
	// Cast is viper's: text that does not parse is the zero value, and a bare number is nanoseconds.
	Cast = "cast"
)

// Refuses tests whether the decoder that its first argument names fails on its second.
const Refuses = "refuses"

func isDecoder(name string) bool {
	switch name {
	case Decode, DecodeDecimal, DecodeLiteral, DecodeWeakly, DecodeYesNo, DecodeDays, DecodeTruncated, Cast:
		return true
	}
	return false
}

// A verdict says what a decoder makes of some text.
type verdict uint8

const (
	decoded verdict = iota
	refused
	// unsure is for text on which releases disagree, or whose value a Scalar cannot hold.
	unsure
)

func decode(decoder string, x Scalar, to Type) (Scalar, verdict) {
	text := x.String
	switch {
	case x.Form != StringForm, to == StringType:
		return x, decoded
	case decoder == Cast:
		return cast(text, to)
	case decoder == DecodeYesNo:
		return decodeYesNo(text)
	case decoder == DecodeDays:
		return decodeDays(text)
	case decoder == DecodeTruncated:
		f, err := strconv.ParseFloat(text, 64)
		return Int(int64(f)), verdictOf(err, math.Abs(f) < math.MaxInt64)
	case decoder == DecodeWeakly && text == "" && to == BoolType:
		return Bool(false), decoded
	case decoder == DecodeWeakly && text == "" && to != DurationType:
		text = "0"
	}
	switch {
	case to == BoolType:
		b, err := strconv.ParseBool(text)
		return Bool(b), verdictOf(err, true)
	case to == DurationType:
		d, err := time.ParseDuration(text)
		return Duration(d), verdictOf(err, true)
	case to.isInteger():
		return decodeInteger(decoder, text, to)
	case to.isFloat():
		f, err := strconv.ParseFloat(text, to.bits())
		result, finite := to.float(f)
		return result, verdictOf(err, finite)
	}
	return Scalar{}, unsure
}

func verdictOf(err error, certain bool) verdict {
	switch {
	case err != nil:
		return refused
	case !certain:
		return unsure
	}
	return decoded
}

func decodeInteger(decoder, text string, to Type) (Scalar, verdict) {
	base := 0
	if decoder == DecodeDecimal {
		base = 10
	}
	n, err := strconv.ParseInt(text, base, to.bits())
	if to.isUnsigned() {
		var u uint64
		u, err = strconv.ParseUint(text, base, to.bits())
		n = int64(u)
	}
	result, fits := to.integer(n)
	if decoder == Decode && strconv.FormatInt(n, 10) != text {
		return Scalar{}, unsure
	}
	return result, verdictOf(err, fits)
}

func decodeYesNo(text string) (Scalar, verdict) {
	switch strings.ToLower(text) {
	case "true", "1", "yes":
		return Bool(true), decoded
	case "false", "0", "no":
		return Bool(false), decoded
	}
	return Scalar{}, refused
}

func decodeDays(text string) (Scalar, verdict) {
	exact := true
	if strings.ContainsAny(text, "dw") {
		text = regexp.MustCompile(`[0-9.]+[dw]`).ReplaceAllStringFunc(text, func(part string) string {
			n, err := strconv.ParseInt(part[:len(part)-1], 10, 32)
			exact = exact && err == nil
			if strings.HasSuffix(part, "w") {
				n *= 7
			}
			return strconv.FormatInt(24*n, 10) + "h"
		})
	}
	d, err := time.ParseDuration(text)
	return Duration(d), verdictOf(err, exact)
}

func cast(text string, to Type) (Scalar, verdict) {
	if to == DurationType && !strings.ContainsAny(text, "nsuµmh") {
		text += "ns"
	}
	result, how := decode(DecodeLiteral, Text(text), to)
	isSwitchOrDuration := to == BoolType || to == DurationType
	switch {
	case how != refused:
		return result, how
	case isSwitchOrDuration:
		return result, decoded
	case to.isInteger() && !strings.ContainsAny(text, ".0123456789"):
		return Int(0), decoded
	}
	// Releases differ on "1.5", and on numbers that do not fit.
	return Scalar{}, unsure
}

func (t Type) isUnsigned() bool { return Uint8Type <= t && t <= Uint64Type }

func (t Type) bits() int {
	switch t {
	case Int8Type, Uint8Type:
		return 8
	case Int16Type, Uint16Type:
		return 16
	case Int32Type, Uint32Type, Float32Type:
		return 32
	}
	return 64
}
