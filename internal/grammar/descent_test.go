package grammar

import "testing"

// withDefault returns a program whose top command has --name, and whose default subcommand has the other flags.
func withDefault(dialect Dialect) *CommandLine {
	p := parser(dialect, 2)
	p.Root.Default, p.Root.DefaultTakesArgs = "run", true
	p.Root.Subcommands = []*Command{{Name: "run", Runnable: true, Flags: []int{1, 2, 3, 4}}, {Name: "check", Runnable: true, Flags: []int{2}, MaxOperands: 1}}
	l := program(p)
	l.Flags[0].Negations, l.Flags[3].Aliases = []string{"no-on"}, []string{"d"}
	return l
}

func TestKingpin(t *testing.T) {
	check(t, withDefault(Kingpin), map[string]string{
		"":                "accepted run",
		"-n a --no-on":    "accepted run on=false name=a",
		"-n a check path": "accepted check path name=a",
		"--on run":        "refused run run on=true",
		"--on=true":       "refused run on:takes-no-value on=?",
		"--on --on=true":  "refused run on:repeated on=?",
		"-on=true":        "accepted run on=true name==true",
		"run -lease=1s":   "refused run lease:one-dash lease=?",
	})
}

func TestKong(t *testing.T) {
	l := withDefault(Kong)
	check(t, l, map[string]string{
		"--on run":        "accepted run on=true",
		"--on check":      "refused check on:misplaced",
		"--no-on --on -d": "accepted run on=true debug=true",
		"--name -o":       "refused run name:needs-value on=true name=?",
	})
	l.Parsers[0].Release = "v1.12.1"
	check(t, l, map[string]string{
		"--on check":   "unknown check on=true name=? lease=? debug=?",
		"--no-on --on": "accepted run on=?",
		"--d":          "accepted run debug=true",
	})
}
