package cmdline

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/symbolic"
	"github.com/lelint/lelint/internal/trace"
)

// A Flag is a flag of any library. Its embedded data lacks the positions and the subcommand until the run is over.
type Flag struct {
	symbolic.Flag
	At    token.Pos
	Stack *trace.Stack
	Path  *trace.Guard
	// Observed is set if a library can see its value by another way than its variable.
	Observed bool

	set *flagSet // nil if it is not known
	// address is that of its variable, and target the same if it does not depend on the path.
	address interp.Value
	target  *interp.Pointer
	// before is what its variable held, in a library that stores the default only when it parses. It is nil in any other.
	before interp.Value
	// parsedBy is the first Parse in view that takes it in, counting from 1, or 0.
	parsedBy int
	// identity stands for it in a test of whether it is given.
	identity *interp.Input
	// isRenamed is set if a normalizer has given it one of its aliases in place of its name.
	isRenamed bool
	// live is set once code that is not read may have parsed it.
	live bool
	// inputs holds each value that stands for it, so that two reads of it agree.
	inputs map[interp.Input]*interp.Input
	// changed points to whether the program has set it through its flag set.
	changed *interp.Pointer
	// objects holds each *Flag of the library that stands for it.
	objects []*interp.Object
	// variables holds a Watch of each variable that was read for its default.
	variables []func() bool
	// firstLiveRead stands for all the reads of it while it is live.
	firstLiveRead token.Pos
}

// Holder says what the source calls the flag's variable.
func (f *Flag) Holder() interp.Holder {
	if f.target == nil {
		return interp.Holder{}
	}
	return f.target.Holder()
}

// owner returns the command that the flag belongs to, or nil.
func (f *Flag) owner() *Command {
	if f.set != nil {
		return f.set.command
	}
	return nil
}

// IsParsed reports whether a call in view parses the flag.
func (f *Flag) IsParsed() bool { return f.parsedBy > 0 }

// IsScoped reports whether the flag belongs to a command, and not to the whole process.
func (f *Flag) IsScoped() bool { return f.owner() != nil }

// Words returns the words of the only subcommand that, with those below it, accepts the flag; nil if any may.
func (f *Flag) Words() []string {
	if f.set != nil && f.set.isShared {
		return nil
	}
	return f.owner().Words()
}

// define adds a flag. set may be nil.
func (l *Line) define(data symbolic.Flag, set *flagSet, pos token.Pos) *Flag {
	data.ID = len(l.Flags) + 1
	flag := &Flag{Flag: data, At: pos, Stack: l.m.Stack(), Path: l.m.Path(), set: set, changed: interp.Global(interp.Bool(false))}
	l.Flags, l.Opaque = append(l.Flags, flag), l.Opaque || data.Name == ""
	for _, name := range data.Names() {
		l.byName[name] = append(l.byName[name], flag)
	}
	if set != nil {
		set.members, flag.live = append(set.members, member{flag, flag.Path}), set.escaped
	} else {
		l.loose = append(l.loose, flag)
	}
	// It is really there from the start, and so in whatever has been parsed or copied by now.
	if l.m.IsInitializingLate() && (l.parses > 0 || set != nil && set.isShared) {
		l.Opaque, flag.live = true, true
	}
	return flag
}

// feed allows for the program giving some flags values that are not in view.
func (l *Line) feed(flags []*Flag, pos token.Pos) {
	l.Fed = true
	for _, flag := range flags {
		if flag.target == nil {
			continue
		}
		held := l.m.Peek(flag.target)
		if _, already := held.(*interp.Unknown); !already {
			l.m.Store(flag.target, &interp.Unknown{Kind: symbolic.FromConfig, Pos: pos, Prior: held}, token.NoPos)
		}
	}
}

// Havoc allows for code that is not read setting any flag, or any key of viper.
func (l *Line) Havoc(pos token.Pos) {
	l.feed(l.Flags, pos)
	l.MayHaveSetUpViper()
}

// AssumeArgsRewritten allows for the program parsing other arguments than it was started with.
func (l *Line) AssumeArgsRewritten() { l.Opaque, l.argsRewritten = true, true }

// MayHaveParsed allows for a call of unread code parsing the command line, or defining flags of its own.
func (l *Line) MayHaveParsed(defines bool) {
	l.Opaque = l.Opaque || defines
	for _, flag := range l.Flags[l.allLive:] {
		flag.live = true
	}
	l.allLive = len(l.Flags)
}

// Parses returns how many calls have parsed the command line so far.
func (l *Line) Parses() int { return l.parses }

// ParsedFlags returns the IDs of the flags that a command has, and that the first so many Parses have taken in.
func (l *Line) ParsedFlags(c *Command, parses int) []int {
	var ids []int
	for _, flag := range l.parsedInView {
		if flag.parsedBy <= parses {
			ids = append(ids, flag.ID)
		}
	}
	for _, flag := range c.allFlags() {
		if 0 < flag.parsedBy && flag.parsedBy <= parses {
			ids = append(ids, flag.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// named returns the flag that a lookup by name finds, or nil. It prefers those of set, and then those of the running command.
func (l *Line) named(name interp.Value, set *flagSet) *Flag {
	text, _ := interp.Text(name)
	candidates := l.byName[text]
	if set != nil {
		if own := lastNamed(set.allFlags(), text); own != nil {
			return own
		}
	}
	if own := lastNamed(l.running.allFlags(), text); own != nil {
		return own
	}
	if text == "" || len(candidates) == 0 {
		return nil
	}
	return candidates[len(candidates)-1]
}

func lastNamed(flags []*Flag, name string) *Flag {
	for _, flag := range slices.Backward(flags) {
		if name != "" && slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

// value returns what a flag, which may be nil, holds now.
func (l *Line) value(flag *Flag, pos token.Pos) interp.Value {
	if flag == nil || flag.address == nil {
		return &interp.Unknown{Pos: pos}
	}
	return l.m.Load(flag.address, pos)
}

// valueAs is value for a getter that is named after a type. What that makes of a flag of another type is not modelled.
func (l *Line) valueAs(flag *Flag, typeName string, pos token.Pos) interp.Value {
	if flag != nil && flag.Type != knowledge.FlagTypeNamed(typeName) {
		return l.m.Compute(symbolic.Operator{Name: "unknown function"}, pos, l.value(flag, pos))
	}
	return l.value(flag, pos)
}

// given returns the condition that a flag, which may be nil, is on the command line, or has been set as if it were.
func (l *Line) given(flag *Flag, pos token.Pos) interp.Value {
	if flag == nil || l.Fed {
		return &interp.Unknown{Pos: pos}
	}
	if flag.identity == nil {
		flag.identity = flag.input(interp.Zero{})
	}
	return l.m.Or(l.m.Defer(symbolic.Given, flag.identity), l.m.Load(flag.changed, pos))
}
