package grammar

import (
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
)

func goFlagsProgram(rules GoFlagsRules) *CommandLine {
	p := parser(GoFlags, 1, 2, 3, 4)
	rules.Options = map[int]GoFlagsOption{1: {IsBool: true}, 4: {IsBool: true}}
	p.Root.GoFlags = rules
	return program(p)
}

func TestGoFlags(t *testing.T) {
	check(t, goFlagsProgram(GoFlagsRules{Help: true, DoubleDash: true}), map[string]string{
		"x -on a":     "accepted x on=true name=a",
		`-n="a"`:      "accepted name=a",
		"-ona":        "refused n:needs-value on=true name=?",
		"--name --on": "refused name:needs-value on=true name=?",
		"--on=true":   "refused on:takes-no-value on=?",
		"-debug":      "refused debug:one-dash debug=?",
		"-debug=true": "refused debug:takes-no-value debug=?",
		"-lease":      "refused lease:needs-value lease=?",
		"-- --on":     "accepted",
		"-h":          "refused",
	})
	check(t, goFlagsProgram(GoFlagsRules{BoolValues: true}), map[string]string{
		"-o=false --debug=": "accepted on=false debug=true",
		"-- --on":           "accepted -- on=true",
	})
}

func TestNoValueIsAdvisedForABoolOfGoFlags(t *testing.T) {
	l := goFlagsProgram(GoFlagsRules{})
	l.Flags[0].Library = knowledge.GoFlags
	for _, dialect := range []Dialect{GoFlags, Assumed} {
		l.Parsers[0].Dialect = dialect
		if on, off := l.Spell(nil, l.Flags[0], "true"), l.Spell(nil, l.Flags[0], "false"); on != "--on" || off != "" {
			t.Errorf("%s: got %q and %q", dialect, on, off)
		}
	}
}
