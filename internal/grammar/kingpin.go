package grammar

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lelint/lelint/internal/symbolic"
)

// kingpin follows github.com/alecthomas/kingpin. A switch takes no value, a flag may be
// given only once, and whatever a command cannot make sense of goes to its default subcommand.
type kingpin struct{ *descent }

func readKingpin(s *scan, words []word) {
	k := kingpin{newDescent(s)}
	for len(words) > 0 {
		w, rest := words[0], words[1:]
		switch {
		case k.onlyOperands:
			k.commandOrOperand(w)
		case w.text == "--":
			k.onlyOperands, k.stop = true, w.text
		case isSpecialToKingpin(w):
			k.lose()
		case strings.HasPrefix(w.text, "--"):
			rest = k.longFlag(w, rest)
		case w.looksLikeFlag():
			rest = k.shortFlag(w, rest)
		default:
			if k.commandOrOperand(w) && k.parser.Root.StopsAtOperand {
				rest = k.takeAllAsOperands(words)
			}
		}
		words = rest
	}
	for k.at.defaultSubcommand() != nil {
		k.descend(k.at.defaultSubcommand())
	}
	k.finish()
}

// isSpecialToKingpin reports whether a word names a file of arguments, or is one on which releases differ.
func isSpecialToKingpin(w word) bool {
	return w.text == "-" || w.text == "--" || strings.HasPrefix(w.text, "@")
}

// commandOrOperand reads a word that is no flag, and reports whether it is an operand that the command has room for.
func (k kingpin) commandOrOperand(w word) bool {
	if w.text == "help" && k.at == k.parser.Root && len(k.at.Subcommands) > 0 {
		k.refuse()
		k.lost = true
		return false
	}
	for k.at.subcommand(w.text) == nil && k.at.defaultSubcommand() != nil {
		if k.at.HasOthers || k.Opaque && !w.isTruth() {
			k.lose()
		}
		k.descend(k.at.defaultSubcommand())
	}
	if sub := k.at.subcommand(w.text); sub != nil {
		k.descend(sub)
		return false
	}
	k.takeOperand(w)
	return k.operands <= k.at.MaxOperands
}

// takeAllAsOperands deals with the words from the first operand on, where flags may not follow one.
func (k kingpin) takeAllAsOperands(words []word) []word {
	if k.operands += len(words) - 1; k.operands > k.at.MaxOperands {
		k.refuse()
		k.lost = true
		return nil
	}
	noted := len(k.words)
	k.stopAt(k.at, words)
	k.words = k.words[:noted]
	return nil
}

// find returns the flags that match, and enters default subcommands as far as that takes.
func (k kingpin) find(name string, match func(*Command) []*symbolic.Flag) []*symbolic.Flag {
	owner := k.at
	for len(match(owner)) == 0 && owner.defaultSubcommand() != nil {
		owner = owner.defaultSubcommand()
	}
	flags := match(owner)
	if len(flags) == 0 && k.mayHave(k.at, name) {
		return nil
	}
	// It is defined on two paths, and in two ways.
	if slices.ContainsFunc(flags, func(flag *symbolic.Flag) bool { return !readAlike(flag, flags[0]) }) {
		k.lose()
	}
	for k.at != owner {
		k.descend(k.at.defaultSubcommand())
	}
	return flags
}

func readAlike(a, b *symbolic.Flag) bool {
	return a.Type == b.Type && a.Arity == b.Arity && a.Decoder == b.Decoder && slices.Equal(a.Choices, b.Choices)
}

func (k kingpin) longFlag(w word, rest []word) []word {
	arg := split(w, w.text[2:])
	positive, isNegative := strings.CutPrefix(arg.Name, "no-")
	switch {
	case k.isBuiltIn("--" + arg.Name):
		k.refuse()
		return rest
	case isNegative && k.isBuiltIn("--"+positive):
		k.lose()
		return rest
	case isNegative && k.at.defaultSubcommand() != nil && len(k.long(k.at, positive)) > len(k.negated(k.at, arg.Name)):
		k.lose() // it drops the word, and goes on with the default subcommand
		return rest
	}
	isNegated := false
	arg.flags = k.find(arg.Name, func(c *Command) []*symbolic.Flag {
		flags := k.long(c, arg.Name)
		if isNegated = len(flags) == 0; isNegated {
			return k.negated(c, arg.Name)
		}
		return flags
	})
	if len(arg.flags) == 0 {
		return k.unlisted(k.at, arg, rest)
	}
	if _, isSwitch := arg.flags[0].Bare(); isSwitch {
		k.flip(arg, !isNegated, rest)
		return rest
	}
	return k.value(arg, rest)
}

// shortFlag reads the first letter of a word. After a switch, the others come back as a word of their own.
func (k kingpin) shortFlag(w word, rest []word) []word {
	_, size := utf8.DecodeRuneInString(w.text[1:])
	letter, after := w.text[1:1+size], w.text[1+size:]
	if k.isBuiltIn("-" + letter) {
		k.refuse()
		return rest
	}
	before := k.at
	arg := given{Arg: Arg{Index: w.index, ValueIndex: w.index, Name: letter}}
	if arg.flags = k.find(letter, func(c *Command) []*symbolic.Flag { return k.short(c, letter) }); len(arg.flags) == 0 {
		return k.unlistedLetter(k.at, w, arg, rest)
	}
	_, isSwitch := arg.flags[0].Bare()
	switch {
	case after == "" && isSwitch:
		k.flip(arg, true, rest)
		return rest
	case after == "":
		return k.value(arg, rest)
	case !isSwitch && (k.at != before || arg.flags[0].Arity == symbolic.UnknownArity):
		k.lose() // it has split the word before it knew the flag
		return rest
	case !isSwitch:
		arg.Value, arg.hasValue = after, true
		return k.value(arg, rest)
	case after[0] == '=':
		arg.Value = after[1:]
		k.refuseValue(arg, true)
		return rest
	case k.at.defaultSubcommand() == nil && k.failsAsLetters(k.at, w):
		return rest
	}
	// A row makes it miscount the words, and so look for "--" in the wrong place.
	if after[0] == '-' || slices.ContainsFunc(rest, func(w word) bool { return w.text == "--" }) {
		k.lose()
	}
	k.flip(arg, true, nil)
	return slices.Concat([]word{{w.index, "-" + after}}, rest)
}

// flip reads a switch.
func (k kingpin) flip(arg given, on bool, rest []word) {
	if !arg.hasValue {
		arg.Value = strconv.FormatBool(on)
		if on {
			arg.Stray = strayAfter(rest)
		}
		k.setOnce(arg)
		return
	}
	// What follows "=" is read as a word of its own.
	taker := k.at
	for taker.subcommand(arg.Value) == nil && taker.defaultSubcommand() != nil {
		taker = taker.defaultSubcommand()
	}
	switch {
	case taker.subcommand(arg.Value) != nil, taker.MaxOperands > 0 && k.parser.Root.StopsAtOperand:
		k.lose()
	case k.operands < taker.MaxOperands:
		k.setOnce(given{Arg: Arg{Index: arg.Index, ValueIndex: arg.Index, Name: arg.Name, Value: symbolic.HiddenArg}, flags: arg.flags})
		if last := &k.args[len(k.args)-1]; last.Fault == NoFault && !k.lost {
			last.flags, last.Fault, last.Value = nil, TakesNoValue, meant(arg.Value, on)
			k.hide(arg.flags)
			k.doubt() // it may be given again
		}
		k.commandOrOperand(word{arg.Index, arg.Value})
	default:
		k.refuseValue(arg, on)
	}
}

// refuseValue notes a switch that comes with a value.
func (k kingpin) refuseValue(arg given, on bool) {
	arg.Value = meant(arg.Value, on)
	k.fail(arg, TakesNoValue)
}

// meant returns the value that a switch, or its negation, was meant to get from some text.
func meant(text string, on bool) string {
	if value, ok := (symbolic.Operator{Name: symbolic.DecodeYesNo}).Apply([]symbolic.Scalar{symbolic.Text(text)}); ok {
		return strconv.FormatBool(value.True() == on)
	}
	return text
}

// value reads a flag that takes one. The next word will do only if it does not start with a dash.
func (k kingpin) value(arg given, rest []word) []word {
	switch {
	case arg.flags[0].Arity == symbolic.UnknownArity:
		k.hide(arg.flags)
		return k.takeValue(arg, rest)
	case arg.hasValue:
	case len(rest) > 0 && isSpecialToKingpin(rest[0]):
		k.lose()
	case len(rest) > 0 && !rest[0].looksLikeFlag():
		if arg.Value, arg.ValueIndex = rest[0].text, rest[0].index; rest[0].isHidden() {
			k.doubt()
		}
		rest = rest[1:]
	case k.at.defaultSubcommand() != nil:
		k.lose() // it drops the word, and goes on with the default subcommand
	default:
		k.fail(arg, NeedsValue)
		return rest
	}
	k.setOnce(arg)
	return rest
}

func (k kingpin) setOnce(arg given) {
	if arg.flags[0].Name == "version" { // with which newer releases leave out all defaults
		k.hideAll()
	}
	if k.isRepeat(arg) {
		k.fail(arg, Repeated)
		return
	}
	k.set(arg)
}
