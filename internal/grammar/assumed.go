package grammar

import (
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// readAssumed stands in for rules that are not known. It takes any flag of any
// of the parser's commands, and leaves a value hidden where libraries differ on it.
func readAssumed(s *scan, words []word) {
	c := &Command{Flags: allFlags(s.parser.Root), Open: true}
	s.enter(c)
	// Where it is not known whether a refusal ends the program, one that goes on after it is not worth allowing for.
	s.parser, s.unsure = &Parser{Dialect: Assumed, Root: c, Fatal: s.parser.Fatal || !s.parser.KnowsFatal}, true
	for len(words) > 0 {
		w, rest := words[0], words[1:]
		switch {
		case w.text == "--":
			s.passOn(c, rest)
			return
		case w.looksLikeFlag():
			rest = s.assumedFlag(c, w, rest)
		case slices.Contains(s.Subcommands, w.text) && len(s.words) == s.commands:
			s.selected(&Command{Name: w.text})
		default:
			s.operand(w)
			s.lost = s.lost || len(s.args) > 0 // the parser may stop here
		}
		words = rest
	}
}

func allFlags(c *Command) []int {
	ids := slices.Clone(c.Flags)
	for _, sub := range c.Subcommands {
		ids = append(ids, allFlags(sub)...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (s *scan) assumedFlag(c *Command, w word, rest []word) []word {
	arg := split(w, strings.TrimLeft(w.text, "-"))
	if arg.flags = s.negated(c, arg.Name); len(arg.flags) > 0 && !arg.hasValue {
		arg.Value = "false"
		s.record(arg)
		return rest
	}
	if arg.flags = append(s.long(c, arg.Name), s.short(c, arg.Name)...); len(arg.flags) == 0 {
		// A normalizer that is out of view may mend the name.
		if mended := s.long(&Command{Flags: c.Flags, Names: UnderscoresAsDashes}, arg.Name); len(mended) > 0 {
			c = &Command{Flags: c.Flags, Names: UnknownNames}
		}
		return s.unlisted(c, arg, rest)
	}
	flag := arg.flags[0]
	lacksDash := !strings.HasPrefix(w.text, "--") && len(arg.Name) > 1
	if lacksDash && flag.Library != knowledge.Flag {
		s.hide(arg.flags)
	}
	if _, ok := flag.Parse(arg.Value); arg.hasValue && !ok && flag.Library != knowledge.Flag && flag.Library != knowledge.PFlag {
		arg.Value = symbolic.HiddenArg // the other libraries have more ways to write a value
	}
	if arg.hasValue && flag.Library == knowledge.GoFlags && (flag.Type == knowledge.BoolFlag || strings.HasPrefix(arg.Value, `"`)) {
		arg.Value = symbolic.HiddenArg // it mostly refuses a value for a bool, and takes quotes off
	}
	return s.takeValue(arg, rest)
}
