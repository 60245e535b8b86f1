package grammar

import (
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
)

// Spell returns the shortest argument that gives a flag a value, among the words that select its command.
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

// Gives reports whether an argument, somewhere among the words that select a command, is taken and gives a flag a value.
func (l *CommandLine) Gives(command []string, argument string, flag *symbolic.Flag, value string) bool {
	for at := len(command); at >= 0; at-- {
		reading := l.readWith(command, at, argument)
		got, isGiven := reading.Values[flag.ID]
		if isGiven && got == value && !slices.ContainsFunc(reading.Args, func(arg Arg) bool { return arg.Fault != NoFault }) {
			return true
		}
	}
	return false
}

// MayLack reports whether a command has a flag only under some condition.
func (l *CommandLine) MayLack(flag *symbolic.Flag) bool {
	return slices.ContainsFunc(l.Parsers, func(p *Parser) bool { return p.Root.doubts(flag.ID) })
}

func (c *Command) doubts(id int) bool {
	return slices.Contains(c.Doubtful, id) || slices.ContainsFunc(c.Subcommands, func(sub *Command) bool { return sub.doubts(id) })
}

// Place says where in a list of arguments one more flag has to go. before is the subcommand that it must
// precede, or "" if there is none. ok is false if only a command that the list does not name takes it.
func (l *CommandLine) Place(args []string, argument string) (before string, ok bool) {
	ok = true
	for at := len(args); at >= 0; at-- {
		reading := l.readWith(args, at, argument)
		i := slices.IndexFunc(reading.Args, func(arg Arg) bool { return arg.Index == at })
		if i < 0 {
			continue // it is taken for a value
		}
		switch fault := reading.Args[i].Fault; {
		case fault == Misplaced:
			ok = false
		case fault == Ignored, fault == OutOfView:
		case at < len(args) && slices.Contains(l.Subcommands, args[at]):
			return args[at], true
		default:
			return "", true
		}
	}
	return "", ok
}

// readWith reads arguments with one more, at an index.
func (l *CommandLine) readWith(args []string, at int, argument string) Reading {
	return l.Read(slices.Insert(slices.Clone(args), at, argument), func(string) bool { return true })
}
