package grammar

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// program returns a command line with the bool flags on and debug, the string name and the duration lease.
func program(parsers ...*Parser) *CommandLine {
	return &CommandLine{Parsers: parsers, Subcommands: []string{"run"}, Flags: []*symbolic.Flag{
		{ID: 1, Name: "on", Short: "o", Type: knowledge.BoolFlag, Library: knowledge.Flag},
		{ID: 2, Name: "name", Short: "n", Type: knowledge.StringFlag},
		{ID: 3, Name: "lease", Type: knowledge.DurationFlag},
		{ID: 4, Name: "debug", Type: knowledge.BoolFlag},
	}}
}

func parser(dialect Dialect, flags ...int) *Parser {
	return &Parser{Dialect: dialect, Certain: true, Fatal: true, Root: &Command{Runnable: true, Flags: flags}}
}

// check compares the verdict, the words, the faults and the values that each line gives. "?" is a hidden word or value.
func check(t *testing.T, l *CommandLine, cases map[string]string) {
	t.Helper()
	faults := []string{"", "out-of-view", "undefined", "misplaced", "unparsed", "one-dash", "needs-value", "takes-no-value", "bad-value", "repeated", "ignored"}
	for line, want := range cases {
		reading := l.Read(strings.Fields(strings.ReplaceAll(line, "?", symbolic.HiddenArg)), func(name string) bool { return name != "v" })
		got := append([]string{string(reading.Verdict)}, reading.Words...)
		for _, arg := range reading.Args {
			if arg.Fault != NoFault {
				got = append(got, arg.Name+":"+faults[arg.Fault])
			}
		}
		for _, flag := range l.Flags {
			if value, given := reading.Values[flag.ID]; given {
				got = append(got, fmt.Sprintf("%s=%s", flag.Name, strings.ReplaceAll(value, symbolic.HiddenArg, "?")))
			}
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestFlag(t *testing.T) {
	check(t, program(parser(Flag, 1, 2, 3, 4)), map[string]string{
		"-on --name a -name=b": "accepted on=true name=b",
		"--name --on":          "accepted name=--on",
		"--debug false --on":   "accepted on:ignored debug=true",
		"serve --on":           "accepted serve on:ignored",
		"-- --on":              "accepted",
		"--lease 15 --on":      "refused lease:bad-value on=true lease=?",
		"--lease=? --on":       "unknown on=true lease=?",
		"--name":               "refused name:needs-value name=?",
		"---on":                "refused -on:undefined",
		"-o":                   "refused o:undefined",
		"? --on":               "unknown on:out-of-view on=?",
	})
}

func TestPFlag(t *testing.T) {
	check(t, program(parser(PFlag, 1, 2, 3)), map[string]string{
		"-ona":           "accepted on=true name=a",
		"-o=false -n a":  "accepted on=false name=a",
		"serve --on":     "accepted serve on=true",
		"-lease=1s":      "refused lease:one-dash lease=?",
		"-name=a":        "accepted name=ame=a",
		"--debug":        "refused debug:unparsed debug=true",
		"-test.v --on":   "accepted on=true",
		"--on -- --on=0": "accepted on=true",
	})
}

func TestPFlagPassesOverUnknownLetters(t *testing.T) {
	p := parser(PFlag, 1, 2)
	p.Root.AllowsUnknown = true
	check(t, program(p), map[string]string{
		"-xoyna":  "accepted on=true name=a",
		"-xn a":   "accepted name=a",
		"-ox a b": "accepted b x:out-of-view on=true",
		"-x=o":    "accepted x:out-of-view",
	})
}

func TestCobraIsNotSureOfARefusalAfterAGuess(t *testing.T) {
	p := parser(Cobra)
	p.Root.Open, p.Root.Subcommands = true, []*Command{{Name: "run"}}
	check(t, program(p), map[string]string{"-v run": "unknown run v:undefined", "run": "refused run"})
	p.Root.AllowsUnknown = true
	if program(p).Read([]string{"-v", "run"}, func(string) bool { return false }).Complete {
		t.Error("the root may run, but the reading is complete")
	}
}

func TestCobra(t *testing.T) {
	p := parser(Cobra, 2)
	p.Root.Subcommands = []*Command{{Name: "run", Aliases: []string{"r"}, Runnable: true, Flags: []int{1, 2, 3, 4}}}
	check(t, program(p), map[string]string{
		"r --on":         "accepted run on=true",
		"--name run run": "accepted run name=run",
		"--on":           "refused on:misplaced",
		"--on run":       "refused run on:misplaced",
		"--on=true run":  "accepted run on=true",
		"walk --on":      "refused walk on:out-of-view",
	})
}

func TestAssumed(t *testing.T) {
	check(t, program(), map[string]string{
		"run -on --name a":   "unknown run on=true name=a",
		"-name=a":            "unknown name=?",
		"--debug false --on": "unknown on=? debug=true",
		"--lease=1d":         "unknown lease=?",
		"--other -v":         "unknown other:undefined v:out-of-view",
	})
}

func TestTwoParsers(t *testing.T) {
	first, second := parser(Flag, 1, 2), parser(PFlag, 1, 2, 3, 4)
	check(t, program(first, second), map[string]string{
		"--debug": "refused debug:unparsed debug=true",
		"x --on":  "accepted x on=true",
	})
	first.Certain, second.Certain = false, false
	check(t, program(first, second), map[string]string{
		"--debug": "unknown debug=true",
		"x --on":  "accepted x on=?",
	})
}

func TestTheLastOfTheFlagsThatShareAVariableWins(t *testing.T) {
	l := program(parser(Flag, 1, 2, 3, 4))
	l.Flags[3].Shares = 1
	check(t, l, map[string]string{"--on --debug=false": "accepted on=false debug=false", "--debug=false --on": "accepted on=true debug=true"})
}

func TestSpell(t *testing.T) {
	l := program(parser(PFlag, 1, 2, 3, 4))
	l.Flags[3].Arity = symbolic.NeedsValue
	for want, c := range map[string]struct {
		flag  int
		value string
	}{"--on": {1, "true"}, "--on=false": {1, "false"}, "--debug=true": {4, "true"}, "": {3, "15"}} {
		if got := l.Spell(nil, l.Flags[c.flag-1], c.value); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
