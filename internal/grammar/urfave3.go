package grammar

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lelint/lelint/internal/knowledge"
)

// readUrfave3 follows version 3 of github.com/urfave/cli, which has a parser of its own: flags may
// follow operands. It has changed often, and where an older release differs the reading gives up.
func readUrfave3(s *scan, words []word) {
	for c := s.parser.Root; c != nil; {
		s.enter(c)
		operands, rest, isEnded := s.urfave3Flags(c, words)
		words = slices.Concat(operands, rest)
		next := c.subcommand(c.Default)
		switch {
		case len(words) > 0 && c.subcommand(words[0].text) != nil:
			next, words = c.subcommand(words[0].text), words[1:]
		case next != nil:
			if len(words) > 0 {
				s.firstUrfaveOperand(c, words[0])
			}
			if len(words) > 0 || c != s.parser.Root {
				s.needs(knowledge.Urfave3DefaultTakesOperands)
			}
			if len(words) > 0 && isEnded {
				s.giveUp() // releases differ on whether "--" is handed on
			}
		default:
			if len(words) > 0 {
				s.firstUrfaveOperand(c, words[0])
			}
			for _, w := range operands {
				s.operand(w)
			}
			s.endAt(c, rest, isEnded)
			s.runs(c)
			return
		}
		s.selected(next)
		c = next
	}
}

// needs gives up unless the library is known to be some release or newer.
func (s *scan) needs(release string) {
	if !s.parser.Release.AtLeast(release) {
		s.giveUp()
	}
}

// urfave3Flags reads the flags of one command. It returns the operands among them, and the words at which it stops.
func (s *scan) urfave3Flags(c *Command, words []word) (operands, rest []word, isEnded bool) {
	for len(words) > 0 && !c.SkipsFlags {
		w := words[0]
		if trimmed := strings.TrimSpace(w.text); trimmed != w.text && (strings.HasPrefix(trimmed, "-") || c.subcommand(trimmed) != nil) {
			s.giveUp() // releases differ on what they trim
		}
		switch {
		case w.text == "--":
			return operands, words[1:], true
		case c.subcommand(w.text) != nil && len(operands) == 0:
			return nil, words, false
		case !w.looksLikeFlag():
			s.urfave3Operand(c, w)
			operands, words = append(operands, w), words[1:]
		case s.leavesAlone(c, w):
			return operands, words, false
		default:
			words = s.urfave3Flag(c, w, words[1:])
		}
	}
	return operands, words, c.SkipsFlags
}

// urfave3Operand allows for the operands at which some releases, or some programs, stop.
func (s *scan) urfave3Operand(c *Command, w word) {
	switch {
	case c.StopsAtOperand:
		s.giveUp()
	case w.isHidden():
		s.incomplete = true
	case strings.TrimSpace(w.text) == "":
		s.needs(knowledge.Urfave3TakesEmptyText)
	case w.text == "-":
		s.needs(knowledge.Urfave3ChecksRows)
	case c.subcommand(w.text) != nil, w.text == "help", w.text == "h":
		s.needs(knowledge.Urfave3ChecksSwitches)
	}
}

// leavesAlone reports whether a word with a dash ends a command's flags: it is something like -1, or is left to the default subcommand.
func (s *scan) leavesAlone(c *Command, w word) bool {
	name := split(w, strings.TrimPrefix(w.text[1:], "-")).Name
	first, _ := utf8.DecodeRuneInString(w.text[1:])
	startsRow := c.JoinsLetters && first != '-' && (len(s.long(c, string(first))) > 0 || first == 'h')
	isOwn := len(s.long(c, name)) > 0 || len(s.negated(c, name)) > 0 || startsRow
	switch {
	case first != '-' && !unicode.IsLetter(first):
		if isOwn {
			s.giveUp()
		}
		return true
	case isOwn || c.Default == "" || name == "help" || name == "h":
		return false
	case s.mayHave(c, name) || name == "version" || name == "v":
		s.giveUp()
		return true
	case s.parser.Release.Before(knowledge.Urfave3DefaultMayTakeFlags):
		return false
	}
	s.needs(knowledge.Urfave3DefaultTakesFlags)
	return true
}

// urfave3Flag reads one flag or one row of letters, and returns the words that are left.
func (s *scan) urfave3Flag(c *Command, w word, rest []word) []word {
	arg := split(w, strings.TrimPrefix(w.text[1:], "-"))
	if arg.flags = s.long(c, arg.Name); len(arg.flags) == 0 {
		arg.flags = s.negated(c, arg.Name)
	}
	switch {
	case s.isBuiltIn(arg):
		return rest
	case len(arg.flags) > 0:
		return s.urfave3Value(c, arg, rest)
	case s.isRow(c, w, arg.Name):
		return s.urfave3Row(c, arg, rest)
	}
	return s.goFlag(c, w, rest)
}

// urfave3Row reads a row of letters, of which only the last can have a value.
func (s *scan) urfave3Row(c *Command, row given, rest []word) []word {
	letters := strings.Split(row.Name, "")
	for i, letter := range letters {
		arg := row
		arg.Name, arg.flags = letter, s.long(c, letter)
		_, isSwitch := arg.flags[0].Bare()
		switch {
		case row.hasValue:
			s.needs(knowledge.Urfave3ChecksSwitches)
		case !isSwitch || len(arg.flags[0].Negations) > 0:
			s.needs(knowledge.Urfave3ChecksRows)
		}
		if i == len(letters)-1 {
			return s.urfave3Value(c, arg, rest)
		}
		arg.Value, arg.hasValue = "", false
		s.urfave3Value(c, arg, nil)
	}
	return rest
}

// urfave3Value gives a flag of the command its value, and returns the words that are left.
func (s *scan) urfave3Value(c *Command, arg given, rest []word) []word {
	flag := arg.flags[0]
	isNegation := func(a given) bool { return slices.Contains(flag.Negations, a.Name) }
	_, isSwitch := flag.Bare()
	switch {
	case s.wasGiven(arg, func(earlier given) bool { return isNegation(earlier) != isNegation(arg) }):
		return s.repeat(arg, rest)
	case arg.hasValue && isSwitch && (arg.Value == "" || isNegation(arg)):
		s.needs(knowledge.Urfave3ChecksSwitches)
	case arg.hasValue && arg.Value == "":
		s.needs(knowledge.Urfave3TakesEmptyText)
	}
	if !isNegation(arg) {
		return s.takeValue(arg, rest)
	}
	// In an older release, a variable that a command above has read clashes with the negation.
	s.unsure = s.unsure || c != s.parser.Root && !s.parser.Release.AtLeast(knowledge.Urfave3ChecksRows)
	if on, err := strconv.ParseBool(arg.Value); err == nil {
		arg.Value = strconv.FormatBool(!on)
	} else if !arg.hasValue {
		arg.Value = "false"
	}
	s.set(arg)
	return rest
}
