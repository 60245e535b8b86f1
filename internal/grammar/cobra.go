package grammar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// readCobra follows github.com/spf13/cobra. It first looks for the subcommand,
// going by a rough idea of which words are values, and then hands the rest to pflag.
func readCobra(s *scan, words []word) {
	c := s.parser.Root
	for _, name := range s.parser.Selects {
		c = c.subcommand(name)
		s.selected(c)
	}
	if s.parser.Root.Traverses {
		c, words = s.traverse(c, words)
	} else {
		c, words = s.find(c, words)
	}
	if c.SkipsFlags {
		s.unsure = true
		return
	}
	operands := s.pflags(c, words)
	s.heedOwnSwitches(c)
	switch {
	case !c.Runnable && s.Opaque:
		s.unsure = true
	case !c.Runnable, c.Operands == NoOperands && operands > 0:
		s.refuse()
	case c.Operands == CheckedOperands:
		s.unsure = true
	}
}

// heedOwnSwitches deals with a --help or --version that the program has defined: cobra acts on it as on its own.
func (s *scan) heedOwnSwitches(c *Command) {
	values := s.values()
	for _, id := range c.Flags {
		flag := s.Flags[id-1]
		switch isOn, _ := strconv.ParseBool(values[id]); {
		case !isOn || flag.Type != knowledge.BoolFlag:
		case flag.Name == "help":
			s.refuse()
		case flag.Name == "version": // it ends only a command that has a Version
			s.unsure = true
		}
	}
}

// find returns the command that the words select, and the words without its names.
func (s *scan) find(c *Command, words []word) (*Command, []word) {
	for {
		i := s.firstOperand(c, words)
		if i < 0 {
			return c, words
		}
		sub := c.subcommand(words[i].text)
		if sub == nil {
			s.noSuchCommand(c, words[i], c == s.parser.Root && c.Operands == DefaultOperands)
			return c, words
		}
		s.selected(sub)
		c, words = sub, slices.Delete(slices.Clone(words), i, i+1)
	}
}

// firstOperand returns the index of the first word that cobra does not take for a flag or its value, or -1.
func (s *scan) firstOperand(c *Command, words []word) int {
	for i := 0; i < len(words) && words[i].text != "--"; i++ {
		switch w := words[i]; {
		case s.mayTakeNext(c, w, words[i+1:]):
			i++
		case w.text != "" && !strings.HasPrefix(w.text, "-"):
			return i
		}
	}
	return -1
}

// mayTakeNext reports whether cobra takes the word after w for its value: it does for any flag but a switch of this very command.
func (s *scan) mayTakeNext(c *Command, w word, rest []word) bool {
	name, isLong := strings.CutPrefix(w.text, "--")
	var flags []*symbolic.Flag
	switch {
	case strings.Contains(w.text, "="):
		return false
	case isLong:
		flags = s.long(c, name)
	case w.looksLikeFlag() && len(w.text) == 2:
		name = w.text[1:]
		flags = s.short(c, name)
	default:
		return false
	}
	if len(flags) > 0 && flags[0].Arity != symbolic.UnknownArity {
		_, isSwitch := flags[0].Bare()
		return !isSwitch
	}
	mayBeSwitch := len(flags) > 0 || s.mayHave(c, name)
	if mayBeSwitch && len(rest) > 0 && (rest[0].looksLikeFlag() || c.subcommand(rest[0].text) != nil) {
		s.unsure, s.guessed = true, s.guessed || len(c.Subcommands) > 0
		// If the guess is wrong, a command that passes over unknown flags runs in place of the subcommand.
		s.incomplete = s.incomplete || len(c.Subcommands) > 0 && (c.AllowsUnknown || c.SkipsFlags)
		return false
	}
	return true
}

// noSuchCommand deals with a first operand that selects no subcommand in view.
func (s *scan) noSuchCommand(c *Command, w word, isRefused bool) {
	switch {
	case w.isHidden():
		s.incomplete = true
	case w.isTruth() && !isRefused:
	case c.HasOthers || s.Opaque && !w.isTruth():
		s.lose()
	case c == s.parser.Root && (w.text == "completion" || strings.HasPrefix(w.text, "__complete")):
		s.lose() // cobra adds these by itself
	case len(c.Subcommands) == 0:
	case isRefused && w.isTruth():
		s.refuse()
	case isRefused:
		s.refuse()
		s.lost = true // the flags are for a command that this program lacks
	case c == s.parser.Root && w.text == "help":
		s.lose()
	}
}

// traverse is find for a root that has each command parse the flags in front of its subcommand.
func (s *scan) traverse(c *Command, words []word) (*Command, []word) {
	isValue := false
	for i, w := range words {
		isBareLong := strings.HasPrefix(w.text, "--") && !strings.Contains(w.text, "=")
		takesNext := w.text == "--" || s.mayTakeNext(c, w, words[i+1:])
		switch {
		case isBareLong || takesNext:
			isValue = takesNext
		case isValue:
			isValue = false
		case w.looksLikeFlag():
		case c.subcommand(w.text) == nil:
			s.noSuchCommand(c, w, false)
			return c, words
		default:
			if !c.SkipsFlags {
				s.pflags(c, words[:i])
				s.conditions = nil // only the command that runs is validated
			}
			s.selected(c.subcommand(w.text))
			return s.traverse(c.subcommand(w.text), words[i+1:])
		}
	}
	return c, words
}
