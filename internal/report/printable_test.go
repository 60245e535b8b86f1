package report

import "testing"

func TestPrintable(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"", ""},
		{`café 世界 😀 "a" 'b' C:\dir a::b`, `café 世界 😀 "a" 'b' C:\dir a::b`},
		{"\ufffd", "\ufffd"},
		{"a\r\n\tb", `a\r\n\tb`},
		{"\x1b[31m\x00\x7f", `\x1b[31m\x00\x7f`},
		{"\u009b\u0085", `\u009b\u0085`},
		{"\u202e\u2066\u2028\u200b\ufeff\u3164", `\u202e\u2066\u2028\u200b\ufeff\u3164`},
		{"\xff\xe4\xb8", `\xff\xe4\xb8`},
		{"::error::x", `\x3a:error::x`},
		{"  :::x", `  \x3a::x`},
		{"a ###[error] #[b]", `a ###\x5berror] #[b]`},
	} {
		if got := Printable(test.text); got != test.want {
			t.Errorf("Printable(%q) = %q, want %q", test.text, got, test.want)
		}
		if again := Printable(test.want); again != test.want {
			t.Errorf("Printable(%q) = %q, want no change", test.want, again)
		}
	}
}
