// Package knowledge holds what lelint knows about other people's code, as
// tables: which functions elect, define flags, end the process or write to the
// cluster, and what changed in which version. It has no logic of its own beyond
// looking a [Symbol] up. e2e/libraries holds the rows against the real libraries.
package knowledge

import (
	"strings"
	"time"
)

// A Symbol names a package-level declaration, or a method as "Type.Method".
type Symbol struct{ Pkg, Name string }

// Member returns the symbol of a method of the type s.
func (s Symbol) Member(name string) Symbol { return Symbol{s.Pkg, s.Name + "." + name} }

// Short returns the name without a receiver type.
func (s Symbol) Short() string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// Receiver returns the type of a method, or "" for a function.
func (s Symbol) Receiver() string { return s.Name[:max(strings.LastIndexByte(s.Name, '.'), 0)] }

// A Literal is a constant of a library: at most one field is set.
type Literal struct {
	Text     string
	Duration time.Duration
	True     bool
}

// Tables is the whole of the knowledge. It is read-only once made.
type Tables struct {
	// Aliases maps a re-exported name to the declaration that it stands for.
	Aliases map[Symbol]Symbol
	// Constants holds those that are searched for before any type is known. The outlines have the others.
	Constants  map[Symbol]Literal
	Roles      map[Symbol]Role
	Binders    map[Symbol]Binder
	Defaulters map[Symbol]Defaulter
	Entries    map[Symbol]Entry
	// Companions are the other functions that the election libraries' descriptors model.
	Companions map[Symbol]EntryKind
	Locks      map[Symbol]LockMaker
}

// New returns the tables.
func New() *Tables {
	return &Tables{
		Aliases: aliases(), Constants: constants(), Roles: roles(),
		Binders: binders(), Defaulters: defaulters(), Entries: entries(), Companions: companions(), Locks: lockMakers(),
	}
}

// Resolve returns the symbol under which the tables list a name of an imported package.
func (t *Tables) Resolve(importPath, name string) Symbol {
	symbol := Symbol{Canonical(importPath), name}
	if target, ok := t.Aliases[symbol]; ok {
		return target
	}
	return symbol
}

// Knows reports whether a table has a row for the symbol.
func (t *Tables) Knows(s Symbol) bool {
	_, constant := t.Constants[s]
	_, binder := t.Binders[s]
	_, defaulter := t.Defaulters[s]
	_, entry := t.Entries[s]
	_, lock := t.Locks[s]
	_, companion := t.Companions[s]
	return companion || constant || binder || defaulter || entry || lock || t.Roles[s] != NoRole
}

func within(path string, roots ...string) bool {
	for _, root := range roots {
		if rest, ok := strings.CutPrefix(path, root); ok && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}
