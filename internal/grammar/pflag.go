package grammar

import (
	"strings"

	"github.com/lelint/lelint/internal/symbolic"
)

// readPFlag follows github.com/spf13/pflag: a long name needs two dashes, and one dash starts a row of letters.
func readPFlag(s *scan, words []word) { s.pflags(s.parser.Root, words) }

// pflags reads a command's flags, and returns how many operands there are.
func (s *scan) pflags(c *Command, words []word) (operands int) {
	s.enter(c)
	for len(words) > 0 {
		w, rest := words[0], words[1:]
		switch {
		case w.text == "--":
			s.passOn(c, rest)
			return operands + len(rest)
		case strings.HasPrefix(w.text, "--"):
			rest = s.longPFlag(c, w, rest)
		case w.looksLikeFlag():
			rest = s.rowOfLetters(c, w, rest)
		case c.StopsAtOperand:
			s.stopAt(c, words)
			return len(words)
		default:
			s.operand(w)
			operands++
		}
		words = rest
	}
	return operands
}

func (s *scan) longPFlag(c *Command, w word, rest []word) []word {
	arg := split(w, w.text[2:])
	arg.flags = s.long(c, arg.Name)
	switch {
	case arg.Name == "" || arg.Name[0] == '-':
		s.fail(arg, Undefined)
	case len(arg.flags) > 0:
		return s.takeValue(arg, rest)
	case arg.Name == "help":
		s.askForHelp(arg)
	default:
		return s.unlistedPFlag(c, arg, rest)
	}
	return rest
}

// askForHelp deals with --help or -h where the program has not defined it. For cobra it is a switch, which can be off.
func (s *scan) askForHelp(arg given) {
	if s.Opaque || arg.hasValue && s.parser.Dialect == Cobra {
		s.doubt()
	} else {
		s.refuse()
	}
}

func (s *scan) unlistedPFlag(c *Command, arg given, rest []word) []word {
	if !c.AllowsUnknown || s.mayHave(c, arg.Name) {
		return s.unlisted(c, arg, rest)
	}
	arg.Fault = OutOfView
	s.args = append(s.args, arg)
	if arg.hasValue || len(rest) == 0 || strings.HasPrefix(rest[0].text, "-") {
		return rest
	}
	return rest[1:]
}

// rowOfLetters reads a word such as -v, -v=2, -v2 or -ab.
func (s *scan) rowOfLetters(c *Command, w word, rest []word) []word {
	whole := split(w, w.text[1:])
	// pflag leaves -test.v and its like to go test.
	for row := w.text[1:]; row != "" && !strings.HasPrefix(row, "test."); row = row[1:] {
		letter, after := row[:1], row[1:]
		arg := split(w, letter)
		arg.flags = s.short(c, letter)
		if len(after) > 1 && after[0] == '=' {
			arg.Value, arg.hasValue = after[1:], true
		}
		switch {
		case len(arg.flags) > 0:
		case letter == "h":
			s.askForHelp(arg)
			return rest
		case len(whole.Name) > 1 && !c.AllowsUnknown:
			return s.wordAsRow(c, whole, letter, rest)
		case after == "" || arg.hasValue:
			return s.unlistedPFlag(c, arg, rest)
		case s.Opaque || c.Open && letter == "v":
			s.hideLetters(c, after)
			s.lose()
			return rest
		default: // it is passed over
			continue
		}
		if implied, isSwitch := arg.flags[0].Bare(); isSwitch && !arg.hasValue && after != "" {
			arg.Value = implied
			s.set(arg)
			continue
		}
		if !arg.hasValue && after != "" {
			arg.Value, arg.hasValue = after, true
		}
		if arg.flags[0].Arity == symbolic.UnknownArity && after != "" {
			s.lose()
		}
		return s.takeValue(arg, rest)
	}
	return rest
}

// wordAsRow deals with a row that has a letter which the command is not seen to have. It is mostly a long name that lacks a dash.
func (s *scan) wordAsRow(c *Command, whole given, letter string, rest []word) []word {
	whole.flags = s.long(c, whole.Name)
	// Of the letters, libraries define only -v.
	mayHaveLetter := s.Opaque && len(whole.flags) == 0 || c.Open && letter == "v"
	switch {
	case mayHaveLetter:
		whole.flags, whole.Fault = nil, OutOfView
		s.args = append(s.args, whole)
		s.hideLetters(c, whole.Name)
		s.doubt()
	case len(whole.flags) > 0:
		s.fail(whole, OneDash)
	case s.mayHave(c, whole.Name):
		s.fail(whole, OneDash)
	default:
		s.fail(s.misplace(whole))
	}
	return rest
}

// hideLetters allows for a row setting any flag whose letter is in it.
func (s *scan) hideLetters(c *Command, row string) {
	for _, letter := range row {
		s.hide(s.short(c, string(letter)))
	}
}
