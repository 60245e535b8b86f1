package cmdline

import (
	"slices"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A Parser is a call in view that parses the command line. Its model sets Fatal if
// the library itself ends the process. Otherwise that is up to what the program does with Err.
type Parser struct {
	grammar.Parser
	// Err is the error that the call returns, or nil.
	Err interp.Value
	// Runs is the root of the commands that the call runs, or nil. It runs none after an error.
	Runs *Command
	// Within is the command in whose run the call is made, or nil.
	Within *Command
	Path   *trace.Guard
	// Refusals become those of their commands once the run is over.
	Refusals []Refusal
}

// A Refusal is a condition under which a library refuses well-formed arguments for a command.
type Refusal struct {
	Command *grammar.Command
	Cond    interp.Value
}

// addParser records a call that parses args. first is the index in os.Args at which the library expects the list to start.
func (l *Line) addParser(dialect grammar.Dialect, root *grammar.Command, args interp.Value, first int) *Parser {
	p := &Parser{Parser: grammar.Parser{Dialect: dialect, Root: root, Under: l.running.Words(), Certain: l.isCertain()}, Within: l.running, Path: l.m.Path()}
	if start, known := startIn(args); known && !l.argsRewritten {
		p.Skips = start - first
	} else {
		p.Dialect = grammar.Assumed
	}
	l.Parsers = append(l.Parsers, p)
	return p
}

// isCertain reports whether the program, or the running command, gets here unless it fails.
func (l *Line) isCertain() bool {
	var entered *trace.Guard
	if l.running != nil {
		entered = l.running.entered
	}
	for g := l.m.Path(); g != nil && g != entered; g = g.Parent {
		if other := g.Other(); !g.Branch.Incidental && (!g.Residual || !other.Fails || other.Works) {
			return false
		}
	}
	return l.m.Thread().Kind == trace.MainThread
}

func osArgs() interp.Symbol { return interp.Symbol{Pkg: "os", Name: "Args"} }

// processArgs returns what os.Args holds.
func (l *Line) processArgs() interp.Value { return l.m.Peek(l.m.LibraryVariable(osArgs())) }

// startIn returns n for the list os.Args[n:].
func startIn(args interp.Value) (n int, known bool) {
	if interp.LibrarySymbol(args) == osArgs() {
		return 0, true
	}
	whole, from, isTail := interp.Tail(args)
	if !isTail {
		return 0, false
	}
	n, known = startIn(whole)
	return n + from, known
}

// isMadeUp reports whether a list of arguments has some that the program itself supplies.
func isMadeUp(args interp.Value) (madeUp bool) {
	interp.Walk(func(v interp.Value) bool {
		switch v := v.(type) {
		case *interp.Slice:
			madeUp = true
		case *interp.Const:
			madeUp = madeUp || v.Text() != ""
		case *interp.Input:
			madeUp = true
		case *interp.Choice:
			madeUp = madeUp || isMadeUp(v.Then) || isMadeUp(v.Else)
			return false
		}
		return !madeUp
	}, args)
	return madeUp
}

// elsewhere returns a path that no other implies. It stands for a condition that is not known.
func elsewhere() *trace.Guard { return &trace.Guard{Branch: &trace.Branch{}} }

func idsOf(flags []*Flag) []int {
	ids := make([]int, len(flags))
	for i, flag := range flags {
		ids[i] = flag.ID
	}
	return ids
}

// describe returns a set of flag or pflag as it is now, and false if it is not known how it reads arguments.
// allowlists are the structs that may let unknown flags pass.
func (f *flagPackage) describe(set *flagSet, allowlists ...interp.Value) (*grammar.Command, bool) {
	path := f.m.Path()
	c := &grammar.Command{Runnable: true, Open: set.isOpen, Names: set.names, StopsAtOperand: set.stopsAtOperand}
	known := !slices.ContainsFunc(set.configured, func(g *trace.Guard) bool { return !path.Implies(g) })
	sure := map[*Flag]bool{}
	for _, m := range set.members {
		sure[m.flag] = sure[m.flag] || m.isSure(path)
	}
	for _, flag := range slices.Concat(set.allFlags(), f.loose, f.strayedInto(set)) {
		if slices.Contains(c.Flags, flag.ID) {
			continue
		}
		if c.Flags = append(c.Flags, flag.ID); !sure[flag] {
			c.Doubtful = append(c.Doubtful, flag.ID)
		}
		// Which of its two names it has here depends on the order in which it was renamed and copied.
		known = known && (!flag.isRenamed || set.names != grammar.ExactNames)
	}
	f.readBareValues()
	if f.hasEditedFlags() || f.assigned[unknownHandlingField] {
		f.Opaque, known = true, false
	}
	if f.assigned[allowsUnknownField] {
		for _, list := range allowlists {
			allows, constant := interp.Constant(f.m.Field(list, allowsUnknownField).Value)
			c.AllowsUnknown, f.Opaque = c.AllowsUnknown || allows.True() || !constant, f.Opaque || !constant
		}
	}
	return c, known
}

// strayedInto returns the flags that a library may have copied to a set of pflag: many add those of package flag to it.
func (f *flagPackage) strayedInto(set *flagSet) (flags []*Flag) {
	if set.object.Type.Pkg != knowledge.PFlag || !set.isOpen {
		return nil
	}
	for _, flag := range f.global(knowledge.Flag).allFlags() {
		if flag.live {
			flags = append(flags, flag)
		}
	}
	return flags
}

// readBareValues takes in what the program has stored to the NoOptDefVal of its flags.
func (f *flagPackage) readBareValues() {
	if !f.assigned[bareField] {
		return
	}
	asks, asksKnown := f.pflagAsksIsBoolFlag()
	for _, object := range f.pflags {
		h, held := f.handles[object], f.m.Field(object, bareField).Value
		if held == h.bare {
			continue
		}
		implied, known := interp.Text(held)
		for _, flag := range h.flags(f.Line) {
			switch flag.Implied = implied; {
			case !known || h.flag == nil || !f.m.Path().Implies(h.path) && !h.path.IsSuperseded():
				flag.Arity = symbolic.UnknownArity
			case implied == "" && flag.mayBeSwitch() && (asks || !asksKnown):
				flag.Arity = symbolic.UnknownArity // it is a switch again once it is added to another set
			case implied == "":
				flag.Arity = symbolic.NeedsValue
			default:
				flag.Arity = symbolic.Switch
			}
		}
	}
}

// mayBeSwitch reports whether the flag's Value may say that it is a switch.
func (f *Flag) mayBeSwitch() bool {
	return f.Type == knowledge.BoolFlag || f.Type == knowledge.OtherFlag
}

// hasEditedFlags reports whether the program has given one of its own flags another name or Value.
func (f *flagPackage) hasEditedFlags() bool {
	for _, name := range []string{"Name", "Shorthand", "Value"} {
		if !f.assigned[name] {
			continue
		}
		for _, object := range f.pflags {
			if h := f.handles[object]; f.m.Field(object, name).Pos.IsValid() && (h.flag == nil && len(h.flags(f.Line)) > 0 || h.flag != nil && h.flag.ID > 0) {
				return true
			}
		}
	}
	return false
}
