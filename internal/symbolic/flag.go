package symbolic

import (
	"slices"
	"strconv"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/place"
)

// A Flag is a command-line flag.
type Flag struct {
	// ID counts from 1.
	ID int
	// Name is empty if it is not known.
	Name    string
	Aliases []string
	// Short is its one-letter form, in a library that sets those apart.
	Short string
	// ShortOnly is set if it has no other form. Its Name is then that letter.
	ShortOnly bool
	// Negations are the names that turn it off, such as no-name.
	Negations []string
	Type      knowledge.FlagType
	Arity     FlagArity
	// Implied is the value that a Switch gets when it is given none.
	Implied string
	// Decoder, if it has a name, reads its values. Otherwise they are written as for package flag.
	Decoder Operator
	// Choices, if there are any, are the only values that it takes.
	Choices []string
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
	Tested               bool
	Deprecated, Required bool
}

// A FlagArity says whether a flag takes the next word for its value.
type FlagArity uint8

// The arities.
const (
	// ArityOfType makes a bool flag a switch that implies true. Any other needs a value.
	ArityOfType FlagArity = iota
	Switch
	NeedsValue
	UnknownArity
)

// Bare returns the value that the flag gets when it stands alone, and false if it needs one.
func (f *Flag) Bare() (string, bool) {
	if f.Arity == ArityOfType {
		return "true", f.Type == knowledge.BoolFlag
	}
	return f.Implied, f.Arity == Switch
}

// Names returns all that the flag is called, its negations aside.
func (f *Flag) Names() []string {
	names := append([]string{f.Name}, f.Aliases...)
	if f.Short != "" {
		names = append(names, f.Short)
	}
	return names
}

// Parse returns what the flag holds when given value, and false if that cannot be told or is refused.
func (f *Flag) Parse(value string) (Scalar, bool) {
	if len(f.Choices) > 0 && !slices.Contains(f.Choices, value) {
		return Scalar{}, false
	}
	if f.Decoder.Name != "" {
		return f.Decoder.Apply([]Scalar{Text(value)})
	}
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

// IsUnsureOf reports whether its Decoder cannot tell what becomes of a value.
func (f *Flag) IsUnsureOf(value string) bool {
	if f.Decoder.Name == "" {
		return false
	}
	_, how := decode(f.Decoder.Name, Text(value), f.Decoder.Type)
	return how == unsure
}
