package grammar

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// GoFlagsRules are the choices that a program has made for one command of github.com/jessevdk/go-flags.
type GoFlagsRules struct {
	// Help, DoubleDash and BoolValues are the parser's HelpFlag, PassDoubleDash and AllowBoolValues.
	Help, DoubleDash, BoolValues bool
	// Positionals counts the operands that go to fields before one can name a subcommand.
	Positionals int
	// Options are by the ID of the flag.
	Options map[int]GoFlagsOption
}

// A GoFlagsOption says how one flag takes its value.
type GoFlagsOption struct {
	// IsBool is set if it takes none.
	IsBool bool
	// IsSigned is set if a next word such as -1 is its value, and Validates if its type decides that.
	IsSigned, Validates bool
	// KeepsQuotes is set if a value in double quotes is taken as it is.
	KeepsQuotes bool
	// TakesAnything is set on a list or map that no value can be wrong for.
	TakesAnything bool
}

// readGoFlags follows github.com/jessevdk/go-flags: two dashes for a long name, no value for
// a bool, and flags anywhere after the name of the command that has them.
func readGoFlags(s *scan, words []word) {
	g := &goFlagsScan{scan: s}
	for g.start(s.parser.Root); len(words) > 0; {
		words = g.next(words)
	}
	if !g.command.Runnable {
		s.refuse()
	}
	s.keepOperandsApart(g.command)
	s.hideUnfilled()
}

type goFlagsScan struct {
	*scan
	command *Command
	// positionals counts the fields that still wait for an operand.
	positionals int
	// hasLeftOver is set once an operand has gone to none of them. No subcommand can follow it.
	hasLeftOver bool
}

func (g *goFlagsScan) start(c *Command) {
	g.command, g.positionals = c, c.GoFlags.Positionals
	g.enter(c)
}

// isGoFlagsOption reports whether a word has one dash or two, and then something else.
func isGoFlagsOption(w word) bool {
	name := strings.TrimLeft(w.text, "-")
	dashes := len(w.text) - len(name)
	return name != "" && (dashes == 1 || dashes == 2)
}

// next reads the first of some words, and returns those that are left.
func (g *goFlagsScan) next(words []word) []word {
	c, w, rest := g.command, words[0], words[1:]
	sub := c.subcommand(w.text)
	maySelect := len(c.Subcommands) > 0 && g.positionals == 0 && !g.hasLeftOver
	switch {
	case w.text == "--" && c.GoFlags.DoubleDash:
		g.passOn(c, rest)
		return nil
	case isGoFlagsOption(w) && w.text[1] == '-':
		return g.longOption(w, rest)
	case isGoFlagsOption(w):
		return g.shortOptions(w, rest)
	case c.StopsAtOperand && sub == nil:
		g.stopAt(c, words)
		return nil
	case maySelect && sub != nil:
		g.selected(sub)
		g.start(sub)
		return rest
	case maySelect && w.isHidden():
		g.lose()
	case maySelect && !c.Runnable:
		g.refuse()
		g.lost = g.lost || !w.isTruth() // the flags are for a command that this program lacks
		g.operand(w)
		return rest
	}
	g.operand(w)
	g.useUpOperand()
	return rest
}

func (g *goFlagsScan) useUpOperand() {
	if g.positionals > 0 {
		g.positionals--
	} else {
		g.hasLeftOver = true
	}
}

// nearest returns the first of some flags. A command lists its own before those that they hide.
func nearest(flags []*symbolic.Flag) []*symbolic.Flag { return flags[:min(len(flags), 1)] }

func (g *goFlagsScan) longNamed(name string) []*symbolic.Flag {
	return nearest(g.matching(g.command, func(flag *symbolic.Flag) bool { return !flag.ShortOnly && flag.Name == name }))
}

func (g *goFlagsScan) longOption(w word, rest []word) []word {
	arg := split(w, w.text[2:])
	switch arg.flags = g.longNamed(arg.Name); {
	case arg.Name == "help" && g.command.GoFlags.Help:
		g.refuse()
		return rest
	case len(arg.flags) == 0:
		return g.unknownOption(arg, rest)
	}
	return g.option(arg, rest, true)
}

func (g *goFlagsScan) unknownOption(arg given, rest []word) []word {
	c := g.command
	switch mayHave := g.mayHave(c, arg.Name); {
	case c.Names == UnknownNames, c.AllowsUnknown && mayHave && len(c.Subcommands) > 0:
		g.lose()
		return g.unlisted(c, arg, rest)
	case mayHave || !c.AllowsUnknown:
		return g.unlisted(c, arg, rest)
	}
	arg.Fault = OutOfView
	g.args = append(g.args, arg)
	g.useUpOperand()
	return rest
}

// shortOptions reads a word such as -v, -ab, -n2 or -n=2. Only the first letter can have a value attached.
func (g *goFlagsScan) shortOptions(w word, rest []word) []word {
	row := w.text[1:]
	for isFirst := true; row != ""; isFirst = false {
		_, size := utf8.DecodeRuneInString(row)
		arg := given{Arg: Arg{Index: w.index, ValueIndex: w.index, Name: row[:size]}}
		arg.flags, row = nearest(g.short(g.command, arg.Name)), row[size:]
		switch {
		case arg.Name == "h" && g.command.GoFlags.Help:
			g.refuse()
			return rest
		case len(arg.flags) == 0:
			return g.unknownLetter(w, rest)
		case arg.flags[0].Arity == symbolic.UnknownArity && row != "":
			g.lose()
		}
		value, hasEquals := strings.CutPrefix(row, "=")
		if isFirst && row != "" && (hasEquals || !g.command.GoFlags.Options[arg.flags[0].ID].IsBool) {
			arg.Value, arg.hasValue, row = value, true, ""
		}
		rest = g.option(arg, rest, row == "")
		if _, isSwitch := arg.flags[0].Bare(); !isSwitch {
			break
		}
	}
	return rest
}

// unknownLetter deals with a row that has a letter which the command is not seen to have. It is mostly a long name that lacks a dash.
func (g *goFlagsScan) unknownLetter(w word, rest []word) []word {
	c, whole := g.command, split(w, w.text[1:])
	flags := g.longNamed(whole.Name)
	switch {
	case c.Open || g.Opaque || c.Names == UnknownNames:
		g.hide(flags)
		g.lose()
		return rest
	case c.AllowsUnknown || len(flags) == 0:
		return g.unknownOption(whole, rest)
	}
	whole.flags = flags
	// A second dash would not mend the other faults.
	switch _, isSwitch := flags[0].Bare(); {
	case g.refusesValue(whole):
		g.fail(whole, TakesNoValue)
	case !isSwitch && !whole.hasValue && (len(rest) == 0 || isGoFlagsOption(rest[0])):
		g.fail(whole, NeedsValue)
	default:
		g.fail(whole, OneDash)
	}
	return rest
}

func (g *goFlagsScan) refusesValue(arg given) bool {
	rules := g.command.GoFlags
	return arg.hasValue && rules.Options[arg.flags[0].ID].IsBool && !rules.BoolValues
}

// option gives a flag its value, and returns the words that are left. isLast is unset if more letters follow in its word.
func (g *goFlagsScan) option(arg given, rest []word, isLast bool) []word {
	flag := arg.flags[0]
	option := g.command.GoFlags.Options[flag.ID]
	implied, isSwitch := flag.Bare()
	switch {
	case flag.Arity == symbolic.UnknownArity:
		return g.takeValue(arg, rest)
	case g.refusesValue(arg):
		g.fail(arg, TakesNoValue)
		return rest
	case option.IsBool && arg.hasValue && arg.Value == "":
		arg.Value = implied
	case arg.hasValue:
	case isSwitch:
		if arg.Value, option.KeepsQuotes = implied, true; isLast && flag.Type == knowledge.BoolFlag {
			arg.Stray = strayAfter(rest)
		}
	case !isLast || len(rest) == 0 || !g.isValue(option, rest[0]):
		g.fail(arg, NeedsValue)
		return rest
	default:
		arg.Value, arg.ValueIndex, rest = rest[0].text, rest[0].index, rest[1:]
	}
	g.setOption(arg, option)
	return rest
}

// isValue reports whether a flag that needs a value takes the next word.
func (g *goFlagsScan) isValue(option GoFlagsOption, next word) bool {
	switch {
	case next.text == "--":
		return !g.command.GoFlags.DoubleDash
	case next.isHidden():
		g.doubt()
	case isGoFlagsOption(next):
		isNegative := '0' <= next.text[1] && next.text[1] <= '9'
		return option.Validates || option.IsSigned && isNegative
	}
	return true
}

func (g *goFlagsScan) setOption(arg given, option GoFlagsOption) {
	if strings.HasPrefix(arg.Value, `"`) && !option.KeepsQuotes && !option.IsBool {
		unquoted, err := strconv.Unquote(arg.Value)
		if err != nil {
			g.fail(arg, BadValue)
			return
		}
		arg.Value = unquoted
	}
	choices := arg.flags[0].Choices
	switch {
	case len(choices) > 0 && arg.Value != symbolic.HiddenArg && !slices.Contains(choices, arg.Value):
		g.fail(arg, BadValue)
	case option.TakesAnything && (!option.IsBool || !arg.hasValue):
		g.record(arg)
	default:
		g.set(arg)
	}
}
