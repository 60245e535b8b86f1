package directive

import (
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for comment, want := range map[string][]string{
		"lelint:ignore lockname on purpose":                {"lockname"},
		"  lelint:ignore\tlockname,identity  on purpose\r": {"lockname", "identity"},
		"lelint:ignore lockname, identity on purpose":      {"lockname", "identity"},
	} {
		if d := Parse(comment); d == nil || d.Problem != "" || !slices.Equal(d.Rules, want) {
			t.Errorf("%q: got %+v", comment, d)
		}
	}
	for comment, want := range map[string]string{
		"lelint:ignore":                    "names no rule",
		"lelint:ignored lockname x":        `"lelint:ignored" is no directive`,
		"lelint: ignore lockname x":        `"lelint:" is no directive`,
		"lelint:ignore lockname":           "gives no reason",
		"lelint:ignore lockname, identity": "gives no reason",
		"lelint:ignore lockid on purpose":  `unknown rule "lockid"`,
	} {
		if d := Parse(comment); d == nil || !strings.Contains(d.Problem, want) || Suppresses([]*Directive{d}, "lockname", 0) {
			t.Errorf("%q: got %+v, want a problem with %q", comment, d, want)
		}
	}
	for _, comment := range []string{"", "see lelint:ignore", "lelint: a remark"} {
		if d := Parse(comment); d != nil {
			t.Errorf("%q: got %+v", comment, d)
		}
	}
}

func TestInYAML(t *testing.T) {
	directives := InYAML([]string{
		"  # lelint:ignore electionoff sharded",
		`args: ["a#b"] #lelint:ignore undefinedarg next release`,
		`note: "# lelint:ignore leaserbac in a string"`,
	})
	for _, test := range []struct {
		rule string
		line int
		want bool
	}{{"electionoff", 2, true}, {"electionoff", 3, false}, {"undefinedarg", 2, true}, {"undefinedarg", 3, false}, {"leaserbac", 3, false}} {
		if got := Suppresses(directives, test.rule, test.line); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestNamesLelint(t *testing.T) {
	for comment, want := range map[string]bool{"nolint:lelint": true, "nolint:lll,lelint // why": true, "nolint:lll // lelint": false, "nolint": false} {
		if got := NamesLelint(comment); got != want {
			t.Errorf("%q: got %v", comment, got)
		}
	}
}

func FuzzDirectives(f *testing.F) {
	f.Add("a: 'b' # lelint:ignore lockname , identity why")
	f.Fuzz(func(t *testing.T, line string) {
		NamesLelint(line)
		for _, d := range append(InYAML([]string{line}), Parse(line)) {
			if d != nil && (d.Problem == "" && len(d.Rules) == 0 || strings.Contains(d.Problem, "\n")) {
				t.Errorf("%q: got %+v", line, d)
			}
		}
	})
}
