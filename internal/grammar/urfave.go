package grammar

import (
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// readUrfave follows versions 1 and 2 of github.com/urfave/cli. Each command hands its words
// to a set of package flag, and the first word that this leaves may select a subcommand.
func readUrfave(s *scan, words []word) {
	for c := s.parser.Root; c != nil; {
		s.enter(c)
		if c.Reorders && !c.SkipsFlags {
			words = s.flagsFirst(c, words)
		}
		isEnded := c.SkipsFlags
		for !isEnded && len(words) > 0 && words[0].looksLikeFlag() {
			if isEnded = words[0].text == "--"; isEnded {
				words = words[1:]
			} else {
				words = s.urfaveFlag(c, words[0], words[1:])
			}
		}
		c, words = s.urfaveSubcommand(c, words, isEnded)
	}
}

// urfaveFlag reads one flag, and returns the words that are left.
func (s *scan) urfaveFlag(c *Command, w word, rest []word) []word {
	arg := split(w, strings.TrimPrefix(w.text[1:], "-"))
	arg.flags = s.long(c, arg.Name)
	switch {
	case s.isBuiltIn(arg):
		return rest
	case len(arg.flags) == 0 && s.isRow(c, w, w.text[1:]):
		var letters []word
		for _, letter := range w.text[1:] {
			letters = append(letters, word{w.index, "-" + string(letter)})
		}
		return append(letters, rest...)
	case s.wasGiven(arg, func(earlier given) bool { return earlier.Name != arg.Name }):
		return s.repeat(arg, rest)
	}
	return s.goFlag(c, w, rest)
}

// isBuiltIn deals with the library's own switches for help and the version, and reports whether nothing is left to do.
// Given bare, they keep the program from starting just as a flag that it lacks does.
func (s *scan) isBuiltIn(arg given) bool {
	if !slices.Contains([]string{"help", "h", "version", "v"}, arg.Name) {
		return false
	}
	if len(arg.flags) > 0 { // the library may take the program's flag for its own
		s.unsure = true
		return false
	}
	if arg.hasValue && !s.Opaque {
		s.doubt()
		arg.Fault = OutOfView
		s.args = append(s.args, arg)
		return true
	}
	return false
}

// isRow reports whether a word, whose name is letters, stands for several one-letter flags.
func (s *scan) isRow(c *Command, w word, letters string) bool {
	if !c.JoinsLetters || strings.HasPrefix(w.text, "--") || len(letters) < 2 {
		return false
	}
	for _, letter := range letters {
		if len(s.long(c, string(letter))) == 0 {
			return false
		}
	}
	return true
}

// wasGiven reports whether an earlier argument for the same flag passes a test.
func (s *scan) wasGiven(arg given, test func(given) bool) bool {
	return len(arg.flags) > 0 && slices.ContainsFunc(s.args, func(earlier given) bool {
		return slices.Contains(earlier.flags, arg.flags[0]) && test(earlier)
	})
}

// repeat refuses a flag that has been given before, and returns the words after its value.
func (s *scan) repeat(arg given, rest []word) []word {
	s.fail(arg, Repeated)
	if _, isSwitch := arg.flags[0].Bare(); isSwitch || arg.hasValue || len(rest) == 0 {
		return rest
	}
	return rest[1:]
}

// flagsFirst moves a command's flags, each with the word that may be its value, in front of the other words.
func (s *scan) flagsFirst(c *Command, words []word) []word {
	var flags, others []word
	mayBeValue := false
	for i, w := range words {
		name := split(w, strings.TrimLeft(w.text, "-")).Name
		isFlag := w.looksLikeFlag() && (len(s.long(c, name)) > 0 || name == "help" || name == "h")
		if w.text == "--" && !mayBeValue {
			others = slices.Concat([]word{w}, others, words[i+1:])
			break
		}
		if isFlag || mayBeValue {
			flags = append(flags, w)
		} else {
			others = append(others, w)
		}
		mayBeValue = isFlag && !strings.Contains(w.text, "=")
	}
	// Each of the older releases had another idea of this, but all leave flags that come first alone.
	if !s.parser.Release.AtLeast(knowledge.UrfaveReorders) {
		if !s.onlyEndsInOperands(c, words) {
			s.giveUp()
		}
		return words
	}
	return append(flags, others...)
}

// onlyEndsInOperands reports whether no flag follows an operand, and no value looks like a flag.
func (s *scan) onlyEndsInOperands(c *Command, words []word) bool {
	for ; len(words) > 0 && words[0].looksLikeFlag(); words = words[1:] {
		arg := split(words[0], strings.TrimLeft(words[0].text, "-"))
		flags := s.long(c, arg.Name)
		if len(flags) == 0 || arg.hasValue || len(words) == 1 {
			continue
		}
		if _, isSwitch := flags[0].Bare(); !isSwitch {
			if words = words[1:]; strings.HasPrefix(words[0].text, "-") {
				return false
			}
		}
	}
	return !slices.ContainsFunc(words, word.looksLikeFlag)
}

// urfaveSubcommand deals with the words after a command's flags. It returns the subcommand
// that reads on, with its words, or nil. isEnded is set if the words are not meant as flags.
func (s *scan) urfaveSubcommand(c *Command, words []word, isEnded bool) (*Command, []word) {
	fallback := s.parser.Root.subcommand(s.parser.Root.Default)
	switch {
	case len(words) == 0 && c == s.parser.Root && fallback != nil:
		s.selected(fallback)
		return fallback, nil
	case len(words) == 0:
	case c.subcommand(words[0].text) != nil:
		s.selected(c.subcommand(words[0].text))
		return c.subcommand(words[0].text), words[1:]
	case fallback != nil && (fallback.subcommand(words[0].text) != nil || s.isFlagName(words[0].text)):
		s.giveUp() // version 2 runs the default command, without this word
	default:
		s.firstUrfaveOperand(c, words[0])
	}
	s.endAt(c, words, isEnded)
	s.runs(c)
	return nil, nil
}

func (s *scan) isFlagName(text string) bool {
	return slices.ContainsFunc(s.Flags, func(flag *symbolic.Flag) bool { return ExactNames.isCalled(flag, text) })
}

// firstUrfaveOperand deals with a word that stands where a subcommand could, and selects none in view.
func (s *scan) firstUrfaveOperand(c *Command, w word) {
	isHelp := w.text == "help" || w.text == "h"
	switch {
	case c.HasOthers && !w.isTruth():
		s.giveUp()
	case isHelp && c.HasHelpCommand:
		s.refuse()
	case isHelp, w.text == "completion":
		s.doubt()
	}
}

// endAt notes that a command takes the remaining words, if any, for operands.
func (s *scan) endAt(c *Command, rest []word, isEnded bool) {
	switch {
	case isEnded && !c.SkipsFlags:
		s.passOn(c, rest)
	case !isEnded && len(rest) > 0:
		s.stopAt(c, rest)
	}
	if len(rest) > 0 && rest[0].isHidden() && len(c.Subcommands) > 0 {
		s.incomplete = true
	}
}

// runs notes that a command is the one to run.
func (s *scan) runs(c *Command) {
	switch {
	case c.Runnable:
		// After a stray word, the name of a subcommand selects nothing.
		if operands := s.words[s.commands:]; len(operands) > 0 && c.subcommand(operands[0]) != nil {
			s.words = s.words[:s.commands]
		}
	case s.Opaque:
		s.unsure = true
	default:
		s.refuse()
	}
}

// giveUp notes that it is not known which command runs, or what any flag is given.
func (s *scan) giveUp() {
	s.lose()
	s.incomplete, s.hidden = true, append(s.hidden, allFlags(s.parser.Root)...)
}
