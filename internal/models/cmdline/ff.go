package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
	"github.com/lelint/lelint/internal/symbolic"
)

// ff models the four major versions of github.com/peterbourgon/ff. It parses a set, and then
// gives each flag that was left out the value of a variable or of a file.
type ff struct {
	*flagPackage
	// options holds the call that has made each Option.
	options map[*interp.Object]*models.Call
	// variables holds the name of the variable that each flag has been filled from.
	variables map[*Flag]string
	// takers counts the commands that take each flag.
	takers map[*Flag]int
	// trees holds the commands that have been parsed, by the address of their root.
	trees map[interp.Address]*ffTree
	// parents holds what SetParent has given a set of version 4, and adapters each one that stands for a set of package flag.
	parents  map[*flagSet]*flagSet
	adapters map[*flagSet]bool
}

func newFF(flags *flagPackage) *ff {
	return &ff{flagPackage: flags, options: map[*interp.Object]*models.Call{}, variables: map[*Flag]string{}, takers: map[*Flag]int{},
		trees: map[interp.Address]*ffTree{}, parents: map[*flagSet]*flagSet{}, adapters: map[*flagSet]bool{}}
}

// Call implements models.Model.
func (f *ff) Call(call *models.Call) interp.Value {
	switch name := call.Symbol.Name; {
	case name == "Parse":
		return f.parseOneSet(f.setOf(call.Arg(0)), call.Arg(1), f.sourcesIn(call, 2), call)
	case call.Symbol.Receiver() == "Command":
		return f.commandMethod(call)
	case knowledge.IsFFOption(name):
		option := &interp.Object{Type: interp.Symbol{Pkg: call.Callee.Pkg, Name: "Option"}, Pos: call.Pos}
		f.options[option] = call
		// Whoever gets it may parse any set with it.
		f.onEscape[option] = func(how *interp.Escape) { f.feed(f.Flags, how.Pos) }
		return option
	case call.Symbol.Pkg == knowledge.FF4:
		return f.ownSetCall(call)
	}
	return nil
}

// parseOneSet models Parse for a set, which may be nil.
func (f *ff) parseOneSet(set *flagSet, args interp.Value, sources ffSources, call *models.Call) interp.Value {
	set = f.withParents(set, sources.major)
	flags := f.reachedBy(set)
	root, known := f.describeSet(set, sources.major)
	var parser *Parser
	if !f.isEmpty(args) {
		dialect := sources.dialect()
		if dialect == grammar.FF && !sources.fills() {
			dialect = grammar.Flag
		}
		parser = f.parseArguments(dialect, known, root, flags, args, call.Pos)
		parser.Err = call.Nothing()
		if set != nil {
			parser.Fatal, parser.FatalOnlyToArguments = set.exitsOnError && sources.major < 4, true
			f.parsedInView = append(f.parsedInView, set.allFlags()...)
		}
	}
	refused := f.fill(set, sources, call.Pos)
	if parser == nil {
		if sources.major == 4 && sources.fills() && slices.ContainsFunc(flags, (*Flag).IsParsed) {
			f.feed(flags, call.Pos) // it does not know what package flag has parsed
		}
		return call.Nothing()
	}
	f.refuseIf(parser, root, sources, refused)
	return parser.Err
}

func (l *Line) isEmpty(list interp.Value) bool {
	elements, exact, _ := l.m.Elements(list)
	return exact && len(elements) == 0
}

// parseArguments parses a list into some flags. known is unset if root does not say how that is done.
func (f *ff) parseArguments(dialect grammar.Dialect, known bool, root *grammar.Command, flags []*Flag, args interp.Value, pos token.Pos) *Parser {
	f.parse(flags)
	if isMadeUp(args) {
		f.feed(flags, pos)
	}
	parser := f.addParser(dialect, root, args, 1)
	if !known {
		parser.Dialect = grammar.Assumed
	}
	for _, flag := range flags {
		// The assumed rules take no next word for the value of a switch.
		if _, isSwitch := flag.Bare(); isSwitch && dialect == grammar.FF4 && parser.Dialect == grammar.Assumed {
			flag.Arity = symbolic.UnknownArity
		}
	}
	return parser
}

// describeSet is describe for a set that may be nil.
func (f *ff) describeSet(set *flagSet, major int) (*grammar.Command, bool) {
	if set == nil {
		return &grammar.Command{Runnable: true, Flags: idsOf(f.Flags)}, false
	}
	c, known := f.describe(set)
	if major == 4 {
		c.OneDashIsLong, known = f.adapters[set], known && !clashInFF4(set.allFlags())
	}
	return c, known
}

// refuseIf notes the condition under which the sources of a command's flags make a parser fail.
func (f *ff) refuseIf(parser *Parser, c *grammar.Command, sources ffSources, refused interp.Value) {
	if sources.fills() {
		// The flags that are out of view have variables too.
		c.Checks, parser.Refusals = c.Checks || c.Open, append(parser.Refusals, Refusal{c, refused})
	}
}
