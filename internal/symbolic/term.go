package symbolic

import (
	"strconv"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
)

// A Kind says what a term is, or where a value comes from.
type Kind uint8

// The kinds of origin. The first four are values that the source does not show.
const (
	Opaque     Kind = iota // from code that was not read
	FromConfig             // from a decoder
	FromCaller             // from a caller or importer that is not in view
	PerProcess             // different in each process
	Unset                  // never set; the value, if any, is a library's default
	FromConst
	FromFlag
	FromEnv

	// These are kinds of term only.
	Computed
	Chosen
)

// IsUnknown reports whether the source does not show a value of this kind.
func (k Kind) IsUnknown() bool { return k <= PerProcess }

// A Ref is the index of a term in its Graph.
type Ref int32

// A Term is one node of an expression. Its Args depend on its Kind:
//
//	FromFlag, FromEnv  the value where the flag or variable is not given
//	Computed           the operands of Operator
//	Chosen             a condition, the value where it holds, and the value where it does not
//	an unknown         what the variable held before it was havocked, if that is known
type Term struct {
	Kind Kind
	Args []Ref
	// Value is that of a constant.
	Value Scalar
	// Library is set on an Unset term if Value is a library's default, and not just the zero value.
	Library  bool
	Operator Operator
	// Name is that of an environment variable, or of the function that makes a PerProcess value.
	Name string
	// Declared is what the program declares of a variable.
	Declared Declaration
	// Flag is the ID of a flag.
	Flag int
	Pos  place.Position
}

// A Graph holds the terms of one entry point, each after its Args, and the flags that it defines.
type Graph struct {
	Terms []Term
	// Flags are in the order of their definition, which is that of their IDs.
	Flags []*Flag
}

// Add appends a term.
func (g *Graph) Add(term Term) Ref {
	g.Terms = append(g.Terms, term)
	return Ref(len(g.Terms) - 1)
}

// Flag returns the flag with this ID, or nil for 0.
func (g *Graph) Flag(id int) *Flag {
	if id == 0 {
		return nil
	}
	return g.Flags[id-1]
}

// A Fact is a condition that is known to hold, or not to.
type Fact struct {
	Cond  Ref
	Holds bool
}

// A Flag is a command-line flag.
type Flag struct {
	// ID counts from 1.
	ID int
	// Name is empty if it is not known.
	Name    string
	Aliases []string
	Type    knowledge.FlagType
	Usage   string
	place.Place
	// Library is the import path of the flag library.
	Library string
	// Variable is the name of the variable or field that holds it, or "".
	Variable string
	// Shares is the ID of the flag that was bound to the same variable before it, or 0.
	Shares int
	// Subcommand holds the words of the only subcommand that, with those below it, accepts the flag.
	Subcommand []string
	// Scoped is set if it belongs to a command of its library, and not to the whole process.
	Scoped bool
	// Bundled is set if a library defines it along with others.
	Bundled bool
	// Tested is set if a condition depends on it.
	Tested bool
	// Negatable is set if --no-name turns it off.
	Negatable            bool
	Deprecated, Required bool
}

// Names returns the flag's name and aliases.
func (f *Flag) Names() []string { return append([]string{f.Name}, f.Aliases...) }

// Parse returns what the flag holds when given value, and false if that cannot be told or is refused.
func (f *Flag) Parse(value string) (Scalar, bool) {
	switch f.Type {
	case knowledge.BoolFlag:
		b, err := strconv.ParseBool(value)
		return Bool(b), err == nil
	case knowledge.DurationFlag:
		d, err := time.ParseDuration(value)
		return Duration(d), err == nil
	case knowledge.IntFlag:
		n, err := strconv.ParseInt(value, 0, 64)
		return Int(n), err == nil
	}
	return Text(value), f.Type == knowledge.StringFlag
}
