// Package turns lets many programs share one process without seeing each
// other's arguments, environment or flags.
//
// Standard input holds the plan: a JSON object that gives each program to run
// its input. Go initializes every linked package, so the programs outside the
// plan are initialized too, with no arguments and an empty environment.
package turns

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// A process is the part of the process's state that each program has to itself.
type process struct {
	args, env []string
	flags     *flag.FlagSet
}

var (
	plan      = readPlan()
	mains     = map[string]func(){}
	suspended = map[string]process{}
	current   string
)

func readPlan() (inputs map[string]struct{ Args, Env []string }) {
	if err := json.NewDecoder(os.Stdin).Decode(&inputs); err != nil {
		panic(err)
	}
	return inputs
}

// Enter gives the process to the named program. It has a result so that it can
// initialize a package's first variable, and so run before all its other code.
func Enter(name string) bool {
	suspended[current] = process{os.Args, os.Environ(), flag.CommandLine}
	next, started := suspended[name]
	if !started {
		args := append([]string{"operator"}, plan[name].Args...)
		next = process{args, plan[name].Env, flag.NewFlagSet(args[0], flag.ExitOnError)}
	}
	current, os.Args, flag.CommandLine = name, next.args, next.flags
	os.Clearenv()
	for _, variable := range next.env {
		key, value, _ := strings.Cut(variable, "=")
		if err := os.Setenv(key, value); err != nil {
			panic(err)
		}
	}
	fmt.Printf("\nenter %s\n", name)
	return true
}

// Register records a program's main function.
func Register(name string, main func()) { mains[name] = main }

// Run calls the main function of each program in the plan.
func Run() {
	for _, name := range slices.Sorted(maps.Keys(plan)) {
		Enter(name)
		fmt.Printf("main %s\n", name)
		mains[name]()
	}
}
