package symbolic

import (
	"testing"
	"time"
)

func TestDecoders(t *testing.T) {
	for _, c := range []struct {
		decoder, text string
		typ           Type
		want          Scalar
		how           verdict
	}{
		{Decode, "15", Int8Type, Int(15), decoded},
		{Decode, "010", Int8Type, Scalar{}, unsure},
		{Decode, "yes", BoolType, Scalar{}, refused},
		{DecodeDecimal, "010", Int64Type, Int(10), decoded},
		{DecodeDecimal, "0x10", Int64Type, Scalar{}, refused},
		{DecodeDecimal, "300", Int8Type, Scalar{}, refused},
		{DecodeLiteral, "010", Int64Type, Int(8), decoded},
		{DecodeLiteral, "-1", Uint32Type, Scalar{}, refused},
		{DecodeLiteral, "18446744073709551615", Uint64Type, Scalar{}, unsure},
		{DecodeLiteral, "", BoolType, Scalar{}, refused},
		{DecodeLiteral, "30", DurationType, Scalar{}, refused},
		{DecodeLiteral, "1.5", Float64Type, float(1.5), decoded},
		{DecodeLiteral, "Inf", Float64Type, Scalar{}, unsure},
		{DecodeWeakly, "", BoolType, Bool(false), decoded},
		{DecodeWeakly, "", Int32Type, Int(0), decoded},
		{DecodeWeakly, "", DurationType, Scalar{}, refused},
		{DecodeYesNo, "YES", BoolType, Bool(true), decoded},
		{DecodeYesNo, "t", BoolType, Scalar{}, refused},
		{DecodeDays, "1w2d3h", DurationType, Duration(219 * time.Hour), decoded},
		{DecodeDays, "1.5d", DurationType, Scalar{}, unsure},
		{DecodeDays, "d", DurationType, Scalar{}, refused},
		{DecodeTruncated, "010.9", Int64Type, Int(10), decoded},
		{DecodeTruncated, "0x10", Int64Type, Scalar{}, refused},
		{DecodeTruncated, "NaN", Int64Type, Scalar{}, unsure},
		{Cast, "yes", BoolType, Bool(false), decoded},
		{Cast, "30", DurationType, Duration(30), decoded},
		{Cast, "30s", DurationType, Duration(30 * time.Second), decoded},
		{Cast, "soon", DurationType, Duration(0), decoded},
		{Cast, "many", Int64Type, Int(0), decoded},
		{Cast, "1.5", Int64Type, Scalar{}, unsure},
	} {
		got, known := Operator{Name: c.decoder, Type: c.typ}.Apply([]Scalar{Text(c.text)})
		if known != (c.how == decoded) || known && got != c.want {
			t.Errorf("%s of %q gives %v, %t", c.decoder, c.text, got, known)
		}
		fails, known := Operator{Name: Refuses, Type: c.typ}.Apply([]Scalar{Text(c.decoder), Text(c.text)})
		if known != (c.how != unsure) || fails.True() != (c.how == refused) {
			t.Errorf("%s refuses %q: %v, %t", c.decoder, c.text, fails.True(), known)
		}
	}
}
