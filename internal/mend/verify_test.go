package mend

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/source/sourcetest"
)

func TestVerified(t *testing.T) {
	const source = "package main\n\nfunc main() { _ = missing }\n\nvar a = 1\n"
	pkg := sourcetest.Package(t, source, ".")
	replacing := func(name, old, text string) *Fix {
		start := strings.Index(source, old)
		return &Fix{Description: name, File: pkg.Files[0], Edits: []Edit{{start, start + len(old), text}}}
	}
	appending := func(name, text string) *Fix {
		return &Fix{Description: name, File: pkg.Files[0], Edits: []Edit{{len(source), len(source), text}}}
	}
	defining := func(name string, command ...string) *Fix {
		fix := appending(name, "var "+name+" int\n")
		fix.flags, fix.command = []string{"leader-election-id"}, command
		return fix
	}
	for name, test := range map[string]struct {
		fixes []*Fix
		want  string
	}{
		"an old error is tolerated":  {[]*Fix{appending("b", "var b int\n")}, "b"},
		"a second of it is not":      {[]*Fix{appending("b", "var b = missing\n"), appending("c", "var c int\n")}, "c"},
		"a syntax error":             {[]*Fix{appending("b", "var\n")}, ""},
		"an error only together":     {[]*Fix{appending("b", "var b int\n"), appending("c", "var c int\n"), appending("d", "var b bool\n")}, "b c"},
		"an overlap":                 {[]*Fix{replacing("b", "a = 1", "a = 2"), replacing("c", "1", "3")}, "b"},
		"one flag in one command":    {[]*Fix{defining("b"), defining("c", "orders")}, "b"},
		"one flag in other commands": {[]*Fix{defining("b", "certs"), defining("c", "orders")}, "b c"},
	} {
		var got []string
		for _, fix := range Verified(pkg, test.fixes) {
			got = append(got, fix.Description)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: kept %q, want %q", name, got, test.want)
		}
	}
}
