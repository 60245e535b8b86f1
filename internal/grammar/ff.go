package grammar

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lelint/lelint/internal/symbolic"
)

// readFF follows github.com/peterbourgon/ff up to version 3, where package flag reads each command's flags.
func readFF(s *scan, words []word) { s.ffCommands(words, s.goFlag) }

// readFF4 follows version 4, which has rules of its own even for a set of package flag.
func readFF4(s *scan, words []word) { s.ffCommands(words, s.ff4Flag) }

// ffCommands reads the flags of each command in turn. The first word after them may name a subcommand.
func (s *scan) ffCommands(words []word, readFlag func(*Command, word, []word) []word) {
	defer s.hideUnfilled()
	for c := s.parser.Root; ; words = words[1:] {
		s.enter(c)
		for len(words) > 0 && s.isFFFlag(words[0]) {
			words = readFlag(c, words[0], words[1:])
		}
		afterDashes := len(words) > 0 && words[0].text == "--"
		if afterDashes {
			words = words[1:]
		}
		sub := c.subcommandInAnyCase(words)
		if sub == nil {
			s.endFFCommand(c, words, afterDashes)
			return
		}
		s.selected(sub)
		c = sub
	}
}

func (s *scan) isFFFlag(w word) bool {
	return w.text != "--" && (w.looksLikeFlag() || w.text == "-" && s.parser.Dialect == FF4)
}

// subcommandInAnyCase returns the subcommand that the first of some words selects, or nil.
func (c *Command) subcommandInAnyCase(words []word) *Command {
	for _, sub := range c.Subcommands {
		if len(words) > 0 && sub.Name != "" && strings.EqualFold(sub.Name, words[0].text) {
			return sub
		}
	}
	return nil
}

// endFFCommand deals with the operands of the command that is run.
func (s *scan) endFFCommand(c *Command, operands []word, afterDashes bool) {
	maySelect := len(operands) > 0 && (c.HasOthers || len(c.Subcommands) > 0 && operands[0].isHidden())
	if maySelect {
		s.lose()
	}
	switch {
	case afterDashes:
		s.passOn(c, operands)
	case len(operands) > 0:
		s.stopAt(c, operands)
	}
	if !c.Runnable {
		s.refuse()
	}
	s.keepOperandsApart(c)
}

// keepOperandsApart keeps an operand that has the name of a subcommand from passing for it among the words.
func (s *scan) keepOperandsApart(c *Command) {
	if operands := s.words[s.commands:]; !s.refused && len(operands) > 0 && c.subcommand(operands[0]) != nil {
		s.words = append(s.words[:s.commands:s.commands], append([]string{""}, operands...)...)
	}
}

// hideUnfilled is for a library that turns to variables and defaults only if it has taken the
// arguments. In a program that goes on after an error, the other flags may or may not have theirs.
func (s *scan) hideUnfilled() {
	if !s.lost || s.parser.Fatal {
		return
	}
	values := s.values()
	for _, flag := range s.Flags {
		if _, isGiven := values[flag.ID]; s.has[flag.ID] && !isGiven {
			s.hidden = append(s.hidden, flag.ID)
		}
	}
}

// ff4Flag reads one word that starts with a dash, and returns the words that are left.
func (s *scan) ff4Flag(c *Command, w word, rest []word) []word {
	name, isLong := strings.CutPrefix(w.text[1:], "-")
	switch {
	case w.text == "-":
		return rest
	case !isLong && !c.OneDashIsLong:
		return s.ff4Letters(c, w, rest)
	}
	arg := split(w, name)
	arg.flags = s.matching(c, func(flag *symbolic.Flag) bool { return !flag.ShortOnly && flag.Name == arg.Name && arg.Name != "" })
	asksForHelp := strings.EqualFold(arg.Name, "help") || c.OneDashIsLong && strings.EqualFold(arg.Name, "h")
	switch {
	case len(arg.flags) > 0:
		return s.ff4Value(arg, rest)
	case asksForHelp && !s.Opaque:
		s.refuse()
		return rest
	}
	return s.unlisted(c, arg, rest)
}

// ff4Value gives a long flag its value. An empty one counts as none, and a switch takes a next word such as false.
func (s *scan) ff4Value(arg given, rest []word) []word {
	arg.hasValue = arg.Value != ""
	_, isSwitch := arg.flags[0].Bare()
	if len(rest) == 0 {
		return s.takeValue(arg, rest)
	}
	_, notBool := strconv.ParseBool(rest[0].text)
	mayTakeNext := !isSwitch || notBool == nil || rest[0].isHidden()
	switch {
	case arg.Value == symbolic.HiddenArg && mayTakeNext:
		s.lose()
	case arg.hasValue || !isSwitch:
	case rest[0].isHidden():
		s.lose()
	case notBool == nil:
		arg.Value, arg.ValueIndex, arg.hasValue, rest = rest[0].text, rest[0].index, true, rest[1:]
	}
	return s.takeValue(arg, rest)
}

// ff4Letters reads a word such as -v, -ab or -n2. All that follows a letter which needs a value is that value, even "=".
func (s *scan) ff4Letters(c *Command, w word, rest []word) []word {
	for row := w.text[1:]; row != ""; {
		_, size := utf8.DecodeRuneInString(row)
		arg := given{Arg: Arg{Index: w.index, ValueIndex: w.index, Name: row[:size]}}
		arg.flags, row = s.short(c, arg.Name), row[size:]
		switch {
		case len(arg.flags) > 0:
		case s.Opaque:
			s.lose()
			return s.unlisted(c, split(w, w.text[1:]), rest)
		case arg.Name == "h":
			s.refuse()
			return rest
		case len(w.text) > 2:
			return s.wordAsRow(c, split(w, w.text[1:]), arg.Name, rest)
		default:
			return s.unlisted(c, arg, rest)
		}
		implied, isSwitch := arg.flags[0].Bare()
		if row == "" || !isSwitch {
			arg.Value, arg.hasValue = row, row != ""
			return s.takeValue(arg, rest)
		}
		arg.Value = implied
		s.set(arg)
	}
	return rest
}
