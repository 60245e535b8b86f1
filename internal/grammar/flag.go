package grammar

import "strings"

// readFlag follows package flag: one dash is as good as two, and the first operand ends the flags.
func readFlag(s *scan, words []word) {
	s.enter(s.parser.Root)
	s.goFlags(s.parser.Root, words)
}

func (s *scan) goFlags(c *Command, words []word) {
	for len(words) > 0 {
		w, rest := words[0], words[1:]
		switch {
		case w.text == "--":
			s.passOn(c, rest)
			return
		case !w.looksLikeFlag():
			s.stopAt(c, words)
			return
		}
		words = s.goFlag(c, w, rest)
	}
}

// goFlag reads one flag, and returns the words that are left.
func (s *scan) goFlag(c *Command, w word, rest []word) []word {
	arg := split(w, strings.TrimPrefix(w.text[1:], "-"))
	arg.flags = s.long(c, arg.Name)
	switch {
	case arg.Name == "" || arg.Name[0] == '-':
		s.fail(arg, Undefined)
	case len(arg.flags) > 0:
		return s.takeValue(arg, rest)
	case (arg.Name == "help" || arg.Name == "h") && !s.Opaque:
		s.refuse()
	default:
		return s.unlisted(c, arg, rest)
	}
	return rest
}
