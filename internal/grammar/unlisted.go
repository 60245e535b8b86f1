package grammar

import (
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
)

// This file has the steps for a flag that the selected command is not seen to have.

// mayHave reports whether a command may have a flag that is not in view.
func (s *scan) mayHave(c *Command, name string) bool {
	return s.Opaque || c.Names == UnknownNames || c.Open && !s.lacks(name)
}

// unlisted deals with a flag that the command is not seen to have. It returns the words that are left.
func (s *scan) unlisted(c *Command, arg given, rest []word) []word {
	if !s.mayHave(c, arg.Name) {
		s.fail(s.misplace(arg))
		if arg.hasValue || len(rest) == 0 || rest[0].looksLikeFlag() || slices.Contains(s.Subcommands, rest[0].text) {
			return rest
		}
		return rest[1:]
	}
	namesSwitch := false
	for _, flag := range s.Flags {
		if _, isSwitch := flag.Bare(); isSwitch && ExactNames.isCalled(flag, arg.Name) {
			namesSwitch = true
		}
		mayBeIt := flag.Name == "" || UnderscoresAsDashes.isCalled(flag, arg.Name) || flag.Short == arg.Name
		if mayBeIt || c.Names == UnknownNames {
			s.hidden = append(s.hidden, flag.ID)
		}
	}
	s.doubt()
	switch {
	case arg.hasValue:
	case knowledge.IsLibrarySwitch(arg.Name):
		arg.Stray = strayAfter(rest)
	case namesSwitch && len(rest) > 0 && !rest[0].looksLikeFlag() && !slices.Contains(s.Subcommands, rest[0].text):
		s.lose() // it is likely a copy of that switch, and then the next word may end the flags
	default:
		rest = s.guessValue(&arg, rest)
	}
	arg.Fault = OutOfView
	s.args = append(s.args, arg)
	return rest
}

// guessValue decides whether the next word is the value of a flag that may or may not take one.
func (s *scan) guessValue(arg *given, rest []word) []word {
	s.doubt()
	if len(rest) == 0 || rest[0].looksLikeFlag() || slices.Contains(s.Subcommands, rest[0].text) {
		return rest
	}
	// If the flag is a switch, the word is an operand, at which many parsers stop.
	if rest[0].isTruth() && s.parser.Dialect != PFlag && s.parser.Dialect != Cobra {
		s.lose()
	}
	arg.Value, arg.ValueIndex = rest[0].text, rest[0].index
	return rest[1:]
}

// misplace says where else the program has a flag of this name.
func (s *scan) misplace(arg given) (given, Fault) {
	fault := Undefined
	for _, flag := range s.Flags {
		if !ExactNames.isCalled(flag, arg.Name) {
			continue
		}
		arg.Flag, fault = flag, Unparsed
		if home, found := s.parser.Root.home(flag.ID); found {
			arg.Home = home
			return arg, Misplaced
		}
	}
	return arg, fault
}
