// Package grammar reads a list of arguments as a program's flag libraries would.
//
// The models in models/cmdline describe each call that parses the command line
// as a [Parser]: plain data that says which commands and flags it has by then.
// [CommandLine.Read] puts arguments through all of them, and says which flag
// gets which value, what is wrong with an argument, and whether the program
// starts. [CommandLine.Spell] goes the other way, for advice.
//
// Each library's rules are one function in a file of its name, built from the
// steps in scan.go. Flags that no parser in view takes in are left to the
// [Assumed] dialect, which knows a value only where all libraries agree on it.
package grammar

import (
	"math"
	"slices"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
)

// A CommandLine is all that a program does with its arguments.
type CommandLine struct {
	// Flags are in the order of their IDs.
	Flags []*symbolic.Flag
	// Parsers are in the order in which they run.
	Parsers []*Parser
	// Subcommands holds the name of each subcommand, at any depth.
	Subcommands []string
	// Opaque is set if code that was not read may define any flag or command.
	Opaque bool
}

// A Dialect names a set of rules for reading arguments.
type Dialect string

// The dialects.
const (
	// Assumed is for a parser whose rules or arguments are not known.
	Assumed Dialect = "assumed"
	Flag    Dialect = "flag"
	PFlag   Dialect = "pflag"
	Cobra   Dialect = "cobra"
	// Urfave is for versions 1 and 2 of urfave/cli.
	Urfave  Dialect = "urfave"
	Urfave3 Dialect = "urfave3"
	Kingpin Dialect = "kingpin"
	Kong    Dialect = "kong"
	// FF is for versions 1 to 3 of peterbourgon/ff.
	FF      Dialect = "ff"
	FF4     Dialect = "ff/v4"
	GoFlags Dialect = "go-flags"
)

func (d Dialect) reader() func(*scan, []word) {
	switch d {
	case Flag:
		return readFlag
	case PFlag:
		return readPFlag
	case Cobra:
		return readCobra
	case Urfave:
		return readUrfave
	case Urfave3:
		return readUrfave3
	case Kingpin:
		return readKingpin
	case Kong:
		return readKong
	case FF:
		return readFF
	case FF4:
		return readFF4
	case GoFlags:
		return readGoFlags
	}
	return readAssumed
}

// A Parser is one call that parses the command line.
type Parser struct {
	Dialect Dialect
	// Release is the version of the library, where its rules depend on that.
	Release knowledge.Version
	Root    *Command
	// Skips counts the first arguments that it is not given: 1 for os.Args[2:].
	// It is -1 if it is given the name of the binary too.
	Skips int
	// Selects holds the words of a subcommand that the program puts in front of them.
	Selects []string
	// DropsArguments is set if it is given nothing else.
	DropsArguments bool
	// When says for which arguments the call reads them in this way.
	When Occasion
	// Under holds the words of the subcommand that makes the call, if one does.
	Under []string
	// Route holds the program's own tests of os.Args on the way to the call.
	Route symbolic.Route
	// Certain is set if the program, or that subcommand, always makes the call.
	Certain bool
	// Fatal is set if the program goes no further when the arguments are refused.
	Fatal bool
	// KnowsFatal is set if Fatal holds good for the Assumed dialect too.
	KnowsFatal bool
	// FatalOnlyToArguments is set if it may go on all the same when one of a command's Refusals holds.
	FatalOnlyToArguments bool
}

// An Occasion tells apart the Parsers of a call that is given one of two lists.
type Occasion int

// The occasions.
const (
	Always Occasion = iota
	WithArguments
	WithoutArguments
	// Perhaps is for a condition that is not known.
	Perhaps
)

func (o Occasion) allows(args []string) bool {
	return (o != WithArguments || len(args) > 0) && (o != WithoutArguments || len(args) == 0)
}

// A Command is a command, a subcommand, or a plain set of flags.
type Command struct {
	// Name is empty if it is not known.
	Name    string
	Aliases []string
	// Flags holds the IDs of all that it takes, inherited ones included.
	Flags []int
	// Doubtful holds those of Flags that it may lack, such as one that is defined under a condition.
	Doubtful    []int
	Subcommands []*Command
	// Default names the subcommand that runs if the words select none.
	Default string
	// BuiltIn holds, on a root, its library's own flags that end the program. They have their dashes.
	BuiltIn []string
	// MinOperands and MaxOperands bound the number of operands, where its library has it declare each. See [Unlimited].
	MinOperands, MaxOperands int
	// Runnable is unset if selecting it only prints help.
	Runnable bool
	Operands Operands
	Names    Normalizer
	// Refusals are the conditions under which its library refuses well-formed arguments:
	// a flag's variable does not parse, say, or nothing supplies a required flag. See [Reading.Settle].
	Refusals []symbolic.Ref
	// GoFlags is for that dialect only.
	GoFlags GoFlagsRules

	// Open is set if libraries may have added flags that are not in view.
	Open bool
	// HasOthers is set if a word that is no name of Subcommands may select a subcommand.
	HasOthers bool
	// MayBeAbsent is set if it is a subcommand only under some condition.
	MayBeAbsent bool
	// Checks is set if it may refuse well-formed flags, such as two that exclude each other.
	Checks bool
	// SkipsFlags is set if it leaves all its arguments to the program.
	SkipsFlags bool
	// AllowsUnknown is set if it passes over flags that it does not have.
	AllowsUnknown bool
	// StopsAtOperand is set if it takes no flags after an operand, where its library lets it choose.
	StopsAtOperand bool
	// DefaultTakesArgs is set if Default may be given flags and operands without being named, where its library lets it choose.
	DefaultTakesArgs bool
	// OneDashIsLong is set if -name is as good as --name, where its library lets it choose.
	OneDashIsLong bool
	// Traverses is set if it parses the flags in front of a subcommand itself, where its library lets it choose.
	Traverses bool
	// JoinsLetters is set if it takes -ab for -a -b, where its library lets it choose.
	JoinsLetters bool
	// Reorders is set if it moves its flags in front of its operands before it parses.
	Reorders bool
	// HasHelpCommand is set if its library surely gives it a subcommand "help".
	HasHelpCommand bool
}

// Unlimited is the MaxOperands of a command that takes a list.
const Unlimited = math.MaxInt

// Operands says which arguments a command takes besides flags and subcommands.
type Operands int

// The choices. The zero one is whatever the library does by default.
const (
	DefaultOperands Operands = iota
	AnyOperands
	NoOperands
	// CheckedOperands are put to a test that is not known.
	CheckedOperands
)

// A Normalizer says which spellings of a flag's name are the same.
type Normalizer int

// The normalizers.
const (
	ExactNames Normalizer = iota
	// UnderscoresAsDashes takes --a_b for --a-b.
	UnderscoresAsDashes
	// UnknownNames may take any name for any flag.
	UnknownNames
)

// subcommand returns the subcommand that a word selects, or nil.
func (c *Command) subcommand(text string) *Command {
	for _, sub := range c.Subcommands {
		if text != "" && (sub.Name == text || slices.Contains(sub.Aliases, text)) {
			return sub
		}
	}
	return nil
}

// Below returns the command that words select, each a subcommand of the one before, or nil.
func (c *Command) Below(words []string) *Command {
	for _, text := range words {
		if c = c.subcommand(text); c == nil {
			break
		}
	}
	return c
}

// defaultSubcommand returns the subcommand that Default names, or nil.
func (c *Command) defaultSubcommand() *Command { return c.subcommand(c.Default) }

// home returns the words of the first command, from c down, that takes a flag.
func (c *Command) home(id int) (words []string, found bool) {
	if slices.Contains(c.Flags, id) {
		return nil, true
	}
	for _, sub := range c.Subcommands {
		if below, found := sub.home(id); found {
			return append([]string{sub.Name}, below...), true
		}
	}
	return nil, false
}
