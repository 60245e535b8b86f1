package symbolic

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// The command line is put to a Route as variables, under names that no real one has.
const (
	// BinaryName is the last element of os.Args[0].
	BinaryName = "=name"
	// ArgumentCount is len(os.Args).
	ArgumentCount = "=count"
)

// ArgumentName returns the name of the variable for os.Args[index].
func ArgumentName(index int) string { return "=" + strconv.Itoa(index) }

// A Route holds the tests of os.Args on the way to a call, by which a program picks its mode without a flag library:
//
//	switch filepath.Base(os.Args[0]) {
//	case "shop-controller":
type Route []Fact

// Follows reports whether a program that is started with a command line may take the route, and whether it must.
// The line starts with the binary. A word that is not known has HiddenArg in it.
func (r Route) Follows(g *Graph, line []string, inputs Inputs) (may, must bool) {
	if len(r) == 0 {
		return true, true
	}
	env := map[string]string{}
	maps.Copy(env, inputs.Env)
	for i, word := range line {
		if !strings.Contains(word, HiddenArg) {
			env[ArgumentName(i)] = word
		}
	}
	if binary, known := env[ArgumentName(0)]; known {
		env[BinaryName] = path.Base(binary)
	}
	if !slices.Contains(line[1:], HiddenArg) {
		env[ArgumentCount] = strconv.Itoa(len(line))
	}
	inputs.Env = env
	passes, complete := Explore(g, nil, inputs, func(w *World) bool {
		for _, test := range r {
			if w.Holds(test.Cond) != test.Holds {
				return false
			}
		}
		return true
	})
	return !complete || slices.Contains(passes, true), complete && !slices.Contains(passes, false)
}
