package cmdline

import (
	"go/types"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/trace"
)

// The fields of pflag's types that change how arguments are read.
const (
	bareField            = "NoOptDefVal"
	allowsUnknownField   = "UnknownFlags"
	unknownHandlingField = "UnknownFlagsHandling"
)

// isOfPFlag reports whether a type is pflag's Flag.
func isOfPFlag(typ types.Type) bool {
	if pointer, ok := typ.(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	return interp.TypeSymbol(typ) == interp.Symbol{Pkg: knowledge.PFlag, Name: "Flag"}
}

// A flagSet is a FlagSet of flag or pflag.
type flagSet struct {
	object  *interp.Object
	command *Command // nil unless it is a command's own
	// members holds the flags that were defined in it, or copied to it.
	members []member
	// isShared is set once its flags have been copied to another set.
	isShared bool
	// escaped is set once code that was not read may parse it.
	escaped bool
	// isOpen is set if a library may have added flags that have nothing to do with election.
	isOpen bool

	exitsOnError, stopsAtOperand bool
	names                        grammar.Normalizer
	// configured holds the path of each call that has changed one of those.
	configured []*trace.Guard
}

// A member is a flag of a set, with the path on which it got there.
type member struct {
	flag *Flag
	path *trace.Guard
}

func (l *Line) newSet(library string, command *Command) *flagSet {
	set := &flagSet{object: &interp.Object{Type: interp.Symbol{Pkg: library, Name: "FlagSet"}}, command: command}
	if library == knowledge.PFlag {
		l.m.SetFields(set.object, interp.Field{Name: "ParseErrorsAllowlist", Value: interp.Zero{}}, interp.Field{Name: "ParseErrorsWhitelist", Value: interp.Zero{}})
	}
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

// allFlags returns the flags of s, which may be nil.
func (s *flagSet) allFlags() []*Flag {
	if s == nil {
		return nil
	}
	flags := make([]*Flag, len(s.members))
	for i, m := range s.members {
		flags[i] = m.flag
	}
	return flags
}

// copyFrom gives s the flags that another set has by now, but for those whose name it surely has.
func (s *flagSet) copyFrom(source *flagSet, path *trace.Guard) {
	if source == nil {
		s.isOpen = true
		return
	}
	taken, present := map[string]bool{}, map[*Flag]bool{}
	for _, own := range s.members {
		if own.isSure(path) && !own.path.IsSuperseded() {
			taken[own.flag.Name], present[own.flag] = own.flag.Name != "", true
		}
	}
	for _, added := range source.members {
		if taken[added.flag.Name] || present[added.flag] {
			continue
		}
		if added.isSure(path) {
			added.path = path
		}
		s.members = append(s.members, added)
	}
	s.isOpen = s.isOpen || source.isOpen
}

// isSure reports whether a program that is on a path has the flag in the set.
func (m member) isSure(path *trace.Guard) bool { return m.path.IsSuperseded() || path.Implies(m.path) }

// mayLack reports whether, on a path, a flag that is in view may be missing from s, which may be nil.
func (s *flagSet) mayLack(flag *Flag, path *trace.Guard) bool {
	if s == nil || flag == nil || flag.set == nil || s.escaped || flag.set.escaped {
		return false
	}
	for _, m := range s.members {
		if m.flag == flag && m.isSure(path) {
			return false
		}
	}
	mayHaveStrayed := s.isOpen && flag.live && flag.Library == knowledge.Flag && s.object.Type.Pkg == knowledge.PFlag
	return !mayHaveStrayed
}

// normalize renames the flags of a set, which may be nil, as its normalizer does. They keep the new names in any set that they are copied to.
func (l *Line) normalize(set *flagSet) {
	if set == nil || set.names != grammar.UnderscoresAsDashes {
		return
	}
	for _, flag := range set.allFlags() {
		if dashed := strings.ReplaceAll(flag.Name, "_", "-"); dashed != flag.Name && !slices.Contains(flag.Aliases, dashed) {
			flag.Aliases, l.byName[dashed] = append(flag.Aliases, dashed), append(l.byName[dashed], flag)
			flag.isRenamed = true
		}
	}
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
	l.viper.escaped(object, how)
	if react := l.onEscape[object]; react != nil {
		react(how)
	}
	if handle := l.cobra.flags.handles[object]; handle != nil && l.mayDefineFlags(how) {
		l.feed(handle.flags(l), how.Pos)
	}
	set := l.sets[object]
	if set == nil {
		return
	}
	if set.isOpen = true; !l.mayDefineFlags(how) {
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
