package cmdline

import (
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
)

// A flagSet is a FlagSet of flag or pflag.
type flagSet struct {
	object  *interp.Object
	command *Command // nil unless it is a cobra command's own
	flags   []*Flag
	// added holds the sets whose flags it has been given, and isShared is set on those.
	added    []*flagSet
	isShared bool
	// escaped is set once code that was not read may parse it.
	escaped bool
}

func (l *Line) newSet(library string, command *Command) *flagSet {
	set := &flagSet{object: &interp.Object{Type: interp.Symbol{Pkg: library, Name: "FlagSet"}}, command: command}
	l.sets[set.object] = set
	return set
}

// setOf returns the set that v is, or nil.
func (l *Line) setOf(v interp.Value) *flagSet { return l.sets[l.objectOf(v)] }

// objectOf returns the only object that v can be, or nil.
func (l *Line) objectOf(v interp.Value) *interp.Object {
	object, _ := l.m.Each(l.m.Unbox(v), func(alternative interp.Value) interp.Value {
		if interp.NeverSet(alternative) {
			return nil
		}
		return alternative
	}).(*interp.Object)
	return object
}

// global returns a library's CommandLine, or nil if the program has replaced it by something unknown.
func (l *Line) global(library string) *flagSet {
	return l.setOf(l.m.Peek(l.m.LibraryVariable(interp.Symbol{Pkg: library, Name: "CommandLine"})))
}

// allFlags returns the set's own flags and those that it has been given.
func (s *flagSet) allFlags() []*Flag {
	if s == nil {
		return nil
	}
	family := []*flagSet{s}
	var flags []*Flag
	for i := 0; i < len(family); i++ {
		flags = append(flags, family[i].flags...)
		for _, added := range family[i].added {
			if !slices.Contains(family, added) {
				family = append(family, added)
			}
		}
	}
	return flags
}

// reachedBy returns the flags that a call on set may concern. set is nil if it is not known.
func (l *Line) reachedBy(set *flagSet) []*Flag {
	if set == nil {
		return l.Flags
	}
	return append(set.allFlags(), l.loose...)
}

// Escaped is told of each library object that escapes.
func (l *Line) Escaped(object *interp.Object, how *interp.Escape) {
	if handle := l.cobra.flags.handles[object]; handle != nil && l.mayDefineFlags(how) {
		l.feed(handle.flags(l), how.Pos)
	}
	set := l.sets[object]
	if set == nil || !l.mayDefineFlags(how) {
		return
	}
	l.MayHaveDefined(how)
	set.escaped = true
	for _, flag := range set.allFlags() {
		flag.live = true
	}
}

func (l *Line) mayDefineFlags(how *interp.Escape) bool {
	return !how.Caller && (how.Own || !knowledge.AddsNoElectionFlag(how.Via.Pkg))
}

// MayHaveDefined allows for code that is not read defining flags or commands.
func (l *Line) MayHaveDefined(how *interp.Escape) {
	l.Opaque = true
	if how.Skipped != nil {
		l.Skipped = append(l.Skipped, how.Skipped)
	}
}
