package grammar

import (
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
)

// Spell returns the shortest argument that gives a flag a value, after the words that select its command.
// It tries each usual form on the program's own parsers, and returns "" if none works.
func (l *CommandLine) Spell(command []string, flag *symbolic.Flag, value string) string {
	forms := []string{"--" + flag.Name}
	for _, negation := range flag.Negations {
		forms = append(forms, "--"+negation)
	}
	forms = append(forms, "--"+flag.Name+"="+value, "-"+flag.Name, "-"+flag.Name+"="+value)
	for _, form := range forms {
		if l.Gives(command, form, flag, value) {
			return form
		}
	}
	return ""
}

// Gives reports whether an argument, after the words that select a command, is taken and gives a flag a value.
func (l *CommandLine) Gives(command []string, argument string, flag *symbolic.Flag, value string) bool {
	reading := l.Read(append(slices.Clip(command), argument), func(string) bool { return true })
	for _, arg := range reading.Args {
		if arg.Fault != NoFault {
			return false
		}
	}
	got, isGiven := reading.Values[flag.ID]
	return isGiven && got == value
}
