package oracle

import (
	"fmt"
	"strings"
)

// A variable is part of a generated program's state. It ends up in one setting.
type variable struct {
	name, typ string
	setting   string
	option    string // the field of ctrl.Options, with %s for the variable
}

func variables() []variable {
	return []variable{
		{"elect", "bool", "enabled", "LeaderElection: %s"},
		{"release", "bool", "release_on_cancel", "LeaderElectionReleaseOnCancel: %s"},
		{"id", "string", "id", "LeaderElectionID: %s"},
		{"namespace", "string", "namespace", "LeaderElectionNamespace: %s"},
		{"lease", "int", "lease_duration", "LeaseDuration: seconds(%s)"},
		{"renew", "int", "renew_deadline", "RenewDeadline: seconds(%s)"},
		{"retry", "time.Duration", "retry_period", "RetryPeriod: &%s"},
	}
}

// literals returns the constants of a type that programs use. There are many,
// so that a wrong value is seldom right by chance.
func literals(typ string) []string {
	switch typ {
	case "bool":
		return []string{"false", "true"}
	case "string":
		return strings.Fields(`"" "ant" "bee" "cat" "Dog" "eel" "fox" "gnu" "hen" "ibis" "jay" "kiwi" "lynx" "a.b" "x-y" "né"`)
	case "int":
		return strings.Fields("0 1 2 3 4 5 7 8 11 12 17 20 29 30 45 60 100 137")
	case "time.Duration":
		var durations []string
		for _, n := range []int{1, 3, 4, 5, 6, 9, 26, 250} {
			durations = append(durations, fmt.Sprintf("(%d * time.Second)", n), fmt.Sprintf("(%d * time.Millisecond)", n))
		}
		return durations
	}
	return nil
}

// flagOf returns the function of package flag that binds a variable of the
// type, and values to pass. Apart from booleans, they are not among the literals.
func flagOf(typ string) (function string, values []string) {
	switch typ {
	case "bool":
		return "BoolVar", []string{"true", "false"}
	case "string":
		return "StringVar", []string{"passed", "other"}
	case "int":
		return "IntVar", []string{"6", "201"}
	}
	return "DurationVar", []string{"7s", "90s"}
}
