package symbolic

import "github.com/lelint/lelint/internal/knowledge"

// HiddenArg stands in Inputs.Args for a value that is not known.
const HiddenArg = "\x00"

// Inputs say how a program is started. The zero Inputs know nothing of that.
type Inputs struct {
	// Started is set if each flag has its value in Args or else its default.
	Started bool
	// AnySwitches leaves the bool flags open all the same.
	AnySwitches bool
	Args        map[string]string
	// Env has the variables whose value is known, and Hidden those that are set to something else.
	Env    map[string]string
	Hidden map[string]bool
	// EnvComplete is set if no other variable is set.
	EnvComplete bool
}

// lacks reports whether the variable is surely not set.
func (in Inputs) lacks(variable string) bool {
	_, set := in.Env[variable]
	return in.EnvComplete && variable != "" && !set && !in.Hidden[variable] && !knowledge.IsSetInEveryPod(variable)
}

// argument returns the value that the command line gives the flag.
func (in Inputs) argument(flag *Flag) (string, bool) {
	for _, name := range flag.Names() {
		if value, ok := in.Args[name]; ok {
			return value, true
		}
	}
	_, negated := in.Args["no-"+flag.Name]
	return "false", negated && flag.Negatable
}
