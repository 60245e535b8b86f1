package symbolic

import (
	"maps"

	"github.com/lelint/lelint/internal/knowledge"
)

// HiddenArg stands in Inputs.Args for a value that is not known.
const HiddenArg = "\x00"

// Inputs say how a program is started. The zero Inputs know nothing of that.
type Inputs struct {
	// Started is set if each flag has its value in Args or else its default.
	Started bool
	// AnySwitches leaves the bool flags open all the same.
	AnySwitches bool
	// Args holds the text that each flag is given, by its ID.
	Args map[int]string
	// Env has the variables whose value is known, and Hidden those that are set to something else.
	Env    map[string]string
	Hidden map[string]bool
	// EnvComplete is set if no other variable is set.
	EnvComplete bool
	// Config holds what a file gives decoded values, by their Fields. It has the zero Scalar for one that is there and is not known.
	Config map[string]Scalar
	// ConfigFile is the absolute path of that file. A relative one is taken to start at the root.
	ConfigFile string
}

// With returns the inputs with a text given to the flag or variable of an origin.
func (in Inputs) With(origin Origin, text string) Inputs {
	switch {
	case origin.Flag != nil:
		args := map[int]string{}
		maps.Copy(args, in.Args)
		args[origin.Flag.ID], in.Args = text, args
	case origin.Kind == FromEnv:
		env := map[string]string{}
		maps.Copy(env, in.Env)
		env[origin.Name], in.Env = text, env
	}
	return in
}

// A Declaration is what a program tells a library of a variable. It lets the variable be judged as a flag is.
type Declaration uint8

// The declarations.
const (
	Undeclared Declaration = iota
	// AsSwitch is for a bool, which Inputs.AnySwitches leaves open.
	AsSwitch
	// WithDefault is for any other that has a default. With Inputs.AnySwitches, it has that.
	WithDefault
)

// lacks reports whether a variable is taken not to be set.
func (in Inputs) lacks(variable *Term) bool {
	name := variable.Name
	if _, set := in.Env[name]; set || name == "" || in.Hidden[name] || knowledge.IsSetInEveryPod(name) {
		return false
	}
	if in.AnySwitches && variable.Declared != Undeclared {
		return variable.Declared == WithDefault
	}
	return in.EnvComplete
}
