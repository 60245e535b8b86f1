package grammar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// kong follows github.com/alecthomas/kong. A value in a word of its own may not start with a dash,
// and a default subcommand takes flags and operands only if it is marked "withargs".
type kong struct{ *descent }

func readKong(s *scan, words []word) {
	k := kong{newDescent(s)}
	followsOperand := false
	for len(words) > 0 {
		w, rest := words[0], words[1:]
		isOperand := k.onlyOperands || !w.looksLikeFlag()
		switch {
		case isOperand:
			// A list takes only the operands that stand together.
			if k.operands > 0 && !followsOperand && k.at.MaxOperands == Unlimited {
				k.doubt()
			}
			k.commandOrOperand(w)
		case w.text == "--":
			k.onlyOperands, k.stop = true, w.text
		case strings.HasPrefix(w.text, "--"):
			rest = k.longFlag(w, rest)
		default:
			rest = k.row(w, rest)
		}
		words, followsOperand = rest, isOperand
	}
	if k.at.defaultSubcommand() != nil {
		k.descend(k.at.defaultSubcommand())
	}
	k.finish()
}

// flagOwner returns the command whose flags may be given now.
func (k kong) flagOwner() *Command {
	if k.at.DefaultTakesArgs {
		return k.at.defaultSubcommand()
	}
	return k.at
}

func (k kong) commandOrOperand(w word) {
	for k.at.subcommand(w.text) == nil && k.at.DefaultTakesArgs {
		if k.at.HasOthers || k.Opaque && !w.isTruth() {
			k.lose()
		}
		k.descend(k.at.defaultSubcommand())
	}
	sub := k.at.subcommand(w.text)
	if sub == nil {
		k.takeOperand(w)
		return
	}
	if sub != k.at.defaultSubcommand() && k.at.DefaultTakesArgs {
		k.refuseFlagsOfDefault()
	}
	k.descend(sub)
}

// refuseFlagsOfDefault goes back over the flags that were taken for the default subcommand's, once another is named.
func (k kong) refuseFlagsOfDefault() {
	for i := range k.args {
		arg := &k.args[i]
		switch {
		case len(arg.flags) == 0 || slices.Contains(k.at.Flags, arg.Flag.ID):
		case k.parser.Release.Before("v1.17.0") || k.lost:
			k.lose()
		default:
			arg.flags, arg.Fault, arg.Exits = nil, Misplaced, k.ends()
			arg.Home, _ = k.parser.Root.home(arg.Flag.ID)
			k.refuse()
		}
	}
}

// aliased returns the flags for which a letter is an alias that takes one dash. Before v1.16 it took two.
func (k kong) aliased(letter string) []*symbolic.Flag {
	if len(letter) != 1 || k.parser.Release.Before("v1.16.0") {
		return nil
	}
	return k.matching(k.flagOwner(), func(flag *symbolic.Flag) bool { return slices.Contains(flag.Aliases, letter) })
}

func (k kong) longFlag(w word, rest []word) []word {
	c, arg := k.flagOwner(), split(w, w.text[2:])
	if k.isBuiltIn("--" + arg.Name) {
		k.refuse()
		return rest
	}
	if len(k.aliased(arg.Name)) > 0 {
		k.fail(arg, Undefined)
		return rest
	}
	if arg.flags = k.long(c, arg.Name); len(arg.flags) > 0 {
		return k.value(arg, rest)
	}
	if arg.flags = k.negated(c, arg.Name); len(arg.flags) == 0 {
		return k.unlisted(c, arg, rest)
	}
	if !arg.hasValue {
		arg.Value = "true"
	}
	if value, ok := arg.flags[0].Parse(arg.Value); ok {
		arg.Value = strconv.FormatBool(!value.True())
	}
	k.setSwitch(arg)
	return rest
}

// row reads one-letter flags. All that follows one that is no switch is its value, even an "=".
func (k kong) row(w word, rest []word) []word {
	c := k.flagOwner()
	for letters := w.text[1:]; letters != ""; letters = letters[1:] {
		letter, after := letters[:1], letters[1:]
		arg := given{Arg: Arg{Index: w.index, ValueIndex: w.index, Name: letter}}
		if k.isBuiltIn("-" + letter) {
			k.refuse()
			return rest
		}
		if arg.flags = append(k.short(c, letter), k.aliased(letter)...); len(arg.flags) == 0 {
			return k.unlistedLetter(c, w, arg, rest)
		}
		_, isSwitch := arg.flags[0].Bare()
		switch {
		case after == "":
			return k.value(arg, rest)
		case arg.flags[0].Arity == symbolic.UnknownArity:
			k.lose()
			return rest
		case !isSwitch:
			arg.Value, arg.hasValue = after, true
			return k.value(arg, rest)
		case after[0] == '=':
			arg.Value = meant(after[1:], true)
			k.fail(arg, TakesNoValue)
			return rest
		case k.failsAsLetters(c, w):
			return rest
		}
		k.value(arg, nil)
	}
	return rest
}

func (k kong) value(arg given, rest []word) []word {
	flag := arg.flags[0]
	implied, isSwitch := flag.Bare()
	switch {
	case isSwitch:
		if !arg.hasValue {
			arg.Value, arg.Stray = implied, strayAfter(rest)
		}
		k.setSwitch(arg)
		return rest
	case arg.hasValue || flag.Arity == symbolic.UnknownArity || len(rest) == 0:
	case rest[0].looksLikeFlag():
		k.fail(arg, NeedsValue)
		return rest
	case rest[0].isHidden():
		k.doubt()
	}
	return k.takeValue(arg, rest)
}

func (k kong) setSwitch(arg given) {
	flag := arg.flags[0]
	wasNegated := func(earlier given) bool { return earlier.Flag == flag && slices.Contains(flag.Negations, earlier.Name) }
	if k.parser.Release.Before("v1.17.0") && flag.Type == knowledge.BoolFlag && slices.ContainsFunc(k.args, wasNegated) {
		k.hide(arg.flags) // once negated, it stays so
	}
	k.set(arg)
}
