package grammar

import (
	"math"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// A word is one argument, with its index among all.
type word struct {
	index int
	text  string
}

func (w word) isHidden() bool { return w.text == symbolic.HiddenArg }

// isTruth reports whether the word looks like the value of a switch.
func (w word) isTruth() bool {
	return strings.EqualFold(w.text, "true") || strings.EqualFold(w.text, "false")
}

// looksLikeFlag is the test that most libraries make.
func (w word) looksLikeFlag() bool { return len(w.text) > 1 && w.text[0] == '-' }

// A given is a flag on the command line, with every definition that it may stand for.
type given struct {
	Arg
	flags []*symbolic.Flag
	// hasValue is set if it came with one, as in --name=value.
	hasValue bool
}

// A scan is one parser's pass over the arguments. A dialect's function drives it.
type scan struct {
	*CommandLine
	parser *Parser
	lacks  func(name string) bool

	args []given
	// words holds the subcommands and then the operands; commands counts the former.
	words    []string
	commands int
	// stop is the operand that has ended the flags.
	stop string
	// has holds the flags of the commands that were entered.
	has map[int]bool
	// conditions holds their Refusals.
	conditions []symbolic.Ref
	// hidden holds flags that an argument may have set in a way that is not known.
	hidden []int

	// refused is set once the library surely returns an error or shows help, and unsure once it may.
	refused, unsure bool
	// lost is set once it is not known how, or whether, the rest is parsed.
	lost bool
	// guessed is set if the command that it reads for is only the likely one.
	guessed bool
	// incomplete is set once a hidden word stands where a flag could.
	incomplete bool
	// checksFirst is set if the library stores no argument when one of the conditions holds.
	checksFirst bool
	// isAside is set on a scan that only stands in for code out of view.
	isAside bool
}

func (l *CommandLine) scan(parser *Parser, words []word, lacks func(string) bool) *scan {
	s := &scan{CommandLine: l, parser: parser, lacks: lacks, has: map[int]bool{}}
	if parser.DropsArguments {
		words = nil
	}
	if parser.Skips < 0 {
		words = slices.Insert(slices.Clone(words), 0, word{index: OwnName})
	}
	skipped := min(max(parser.Skips, 0), len(words))
	s.unsure = skipped < parser.Skips
	for _, w := range words[:skipped] {
		s.operand(w)
	}
	s.commands = len(s.words)
	parser.Dialect.reader()(s, words[skipped:])
	return s
}

// ends reports whether a refusal ends the program.
func (s *scan) ends() bool { return s.parser.Certain && s.parser.Fatal && !s.guessed }

func (s *scan) understood() int {
	n := s.commands
	for _, arg := range s.args {
		if arg.Fault == NoFault {
			n++
		}
	}
	return n
}

// values returns the text that each flag ends up with.
func (s *scan) values() map[int]string {
	values := map[int]string{}
	for _, arg := range s.args {
		for _, flag := range arg.flags {
			// The last one wins, also among flags that share a variable.
			for id := range values {
				switch earlier := s.Flags[id-1]; {
				case !s.shareVariable(flag, earlier):
				case earlier.Type == flag.Type && earlier.Decoder == flag.Decoder && len(earlier.Choices) == 0:
					values[id] = arg.Value // it still counts as given
				default:
					delete(values, id)
				}
			}
			values[flag.ID] = arg.Value
		}
	}
	return values
}

func (s *scan) shareVariable(a, b *symbolic.Flag) bool {
	first := func(flag *symbolic.Flag) *symbolic.Flag {
		for flag.Shares != 0 {
			flag = s.Flags[flag.Shares-1]
		}
		return flag
	}
	return first(a) == first(b)
}

// enter notes that a command's flags are parsed.
func (s *scan) enter(c *Command) {
	s.unsure, s.conditions = s.unsure || c.Checks, append(s.conditions, c.Refusals...)
	for _, id := range c.Flags {
		s.has[id] = true
	}
}

// selected notes that a word has selected a subcommand.
func (s *scan) selected(c *Command) {
	s.words, s.commands = slices.Insert(s.words, s.commands, c.Name), s.commands+1
	s.unsure, s.guessed = s.unsure || c.MayBeAbsent, s.guessed || c.MayBeAbsent
}

// operand notes a word that is no flag, value or subcommand.
func (s *scan) operand(w word) {
	switch {
	case w.isHidden():
		s.incomplete = true
	case w.text != "" && !s.isStray(w):
		s.words = append(s.words, w.text)
	}
}

// isStray reports whether the word is a true or false after a switch.
func (s *scan) isStray(w word) bool {
	return slices.ContainsFunc(s.args, func(arg given) bool { return arg.Stray != "" && arg.Index+1 == w.index })
}

// refuse notes that the library returns an error, or shows help.
func (s *scan) refuse() {
	if s.lost {
		s.unsure = true
		return
	}
	s.refused, s.lost = true, !s.parser.Fatal
}

// doubt notes that the library may return an error.
func (s *scan) doubt() { s.unsure, s.lost = true, s.lost || !s.parser.Fatal }

// lose notes that it is not known how the rest is parsed.
func (s *scan) lose() { s.unsure, s.lost = true, true }

// matching returns those of a command's flags that pass a test. A flag that is defined on two paths is there twice.
func (s *scan) matching(c *Command, test func(*symbolic.Flag) bool) (flags []*symbolic.Flag) {
	for _, id := range c.Flags {
		if flag := s.Flags[id-1]; test(flag) {
			flags = append(flags, flag)
			if slices.Contains(c.Doubtful, id) {
				s.doubt()
			}
		}
	}
	return flags
}

// long returns the flags of a command that have a name or an alias.
func (s *scan) long(c *Command, name string) []*symbolic.Flag {
	return s.matching(c, func(flag *symbolic.Flag) bool { return c.Names.isCalled(flag, name) })
}

// short returns the flags of a command that have a one-letter form.
func (s *scan) short(c *Command, letter string) []*symbolic.Flag {
	return s.matching(c, func(flag *symbolic.Flag) bool { return flag.Short == letter })
}

// negated returns the flags of a command that a name turns off.
func (s *scan) negated(c *Command, name string) []*symbolic.Flag {
	return s.matching(c, func(flag *symbolic.Flag) bool { return slices.Contains(flag.Negations, name) })
}

func (n Normalizer) isCalled(flag *symbolic.Flag, name string) bool {
	same := func(other string) bool {
		if n == UnderscoresAsDashes {
			return strings.ReplaceAll(other, "_", "-") == strings.ReplaceAll(name, "_", "-")
		}
		return other == name
	}
	return name != "" && (same(flag.Name) || slices.ContainsFunc(flag.Aliases, same))
}

// split starts a flag from its word, less the dashes: name or name=value.
func split(w word, text string) given {
	name, value, hasValue := strings.Cut(text, "=")
	return given{Arg: Arg{Index: w.index, ValueIndex: w.index, Name: name, Value: value}, hasValue: hasValue}
}

// takeValue gives a flag its value as flag and pflag do: what follows "=", or
// else the one that a switch implies, or else the next word. It returns the words that are left.
func (s *scan) takeValue(arg given, rest []word) []word {
	flag := arg.flags[0]
	implied, isSwitch := flag.Bare()
	switch {
	case arg.hasValue:
	case flag.Arity == symbolic.UnknownArity:
		arg.Value = symbolic.HiddenArg
		s.set(arg)
		return s.guessValue(&arg, rest)
	case isSwitch:
		arg.Value, arg.Stray = implied, strayAfter(rest)
	case len(rest) == 0:
		s.fail(arg, NeedsValue)
		return nil
	default:
		arg.Value, arg.ValueIndex, rest = rest[0].text, rest[0].index, rest[1:]
	}
	s.set(arg)
	return rest
}

func strayAfter(rest []word) string {
	if len(rest) > 0 && rest[0].isTruth() {
		return rest[0].text
	}
	return ""
}

// set gives a flag the text in arg.Value, if its type takes that.
func (s *scan) set(arg given) {
	flag := arg.flags[0]
	value, ok := flag.Parse(arg.Value)
	fitsAnyInteger := 0 <= value.Int && value.Int <= math.MaxInt32
	switch {
	case flag.Type == knowledge.StringFlag && len(flag.Choices) == 0:
	case flag.Type == knowledge.OtherFlag, arg.Value == symbolic.HiddenArg, flag.IsUnsureOf(arg.Value), ok && flag.Type == knowledge.IntFlag && !fitsAnyInteger:
		defer s.doubt() // for what follows
	case !ok:
		s.fail(arg, BadValue)
		return
	}
	s.record(arg)
}

// record notes a flag whose value has been checked.
func (s *scan) record(arg given) {
	if len(arg.flags) > 0 {
		arg.Flag = arg.flags[0]
	}
	if s.lost {
		arg.Value = symbolic.HiddenArg
	}
	s.args = append(s.args, arg)
}

// fail notes a flag that the library refuses.
func (s *scan) fail(arg given, fault Fault) {
	if len(arg.flags) > 0 {
		arg.Flag = arg.flags[0]
	}
	s.hide(arg.flags)
	arg.flags, arg.Fault, arg.Exits = nil, fault, s.ends()
	if s.lost {
		arg.Fault, arg.Exits = OutOfView, false
	}
	s.args = append(s.args, arg)
	s.refuse()
}

func (s *scan) hide(flags []*symbolic.Flag) {
	for _, flag := range flags {
		s.hidden = append(s.hidden, flag.ID)
	}
}

// stopAt notes that the parser takes rest, which starts with an operand, for operands.
func (s *scan) stopAt(c *Command, rest []word) {
	if rest[0].isHidden() {
		s.incomplete = true
		s.lose()
	}
	s.stop = rest[0].text
	for _, w := range rest {
		if !w.looksLikeFlag() {
			s.operand(w)
			continue
		}
		arg := split(w, strings.TrimLeft(w.text, "-"))
		for _, id := range c.Flags {
			if c.Names.isCalled(s.Flags[id-1], arg.Name) {
				arg.flags = append(arg.flags, s.Flags[id-1])
			}
		}
		switch {
		case len(arg.flags) == 0:
			arg.Fault = OutOfView
		case s.lost:
			s.hide(arg.flags)
			arg.Flag, arg.Fault = arg.flags[0], OutOfView
		case s.parser.Certain || s.isStray(rest[0]):
			arg.Flag, arg.Fault, arg.StopIndex = arg.flags[0], Ignored, rest[0].index
		default:
			arg.Flag, arg.Fault = arg.flags[0], OutOfView
		}
		s.args = append(s.args, given{Arg: arg.Arg})
	}
}

// passOn notes the words after "--", which are for something else.
func (s *scan) passOn(c *Command, rest []word) {
	s.stop = "--"
	if !s.lost {
		return
	}
	for _, w := range rest {
		s.hide(s.long(c, split(w, strings.TrimLeft(w.text, "-")).Name))
	}
}
