package symbolic

import "github.com/lelint/lelint/internal/place"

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
	// Fields leads, with dots, from a struct that a decoder has filled to a FromConfig value.
	Fields string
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
