package grammar

import (
	"testing"

	"github.com/lelint/lelint/internal/symbolic"
)

func TestSettle(t *testing.T) {
	var graph symbolic.Graph
	variable := graph.Add(symbolic.Term{Kind: symbolic.FromEnv, Name: "BAD", Args: []symbolic.Ref{graph.Add(symbolic.Term{Kind: symbolic.Unset})}})
	isSet := graph.Add(symbolic.Term{Kind: symbolic.Computed, Operator: symbolic.Operator{Name: symbolic.Given}, Args: []symbolic.Ref{variable}})
	unset, set := symbolic.Inputs{EnvComplete: true}, symbolic.Inputs{Env: map[string]string{"BAD": ""}}
	for name, c := range map[string]struct {
		inputs         symbolic.Inputs
		goesOn, hidden bool
		want           Verdict
	}{
		"it does not hold":    {inputs: unset, goesOn: true, want: Accepted},
		"it holds":            {inputs: set, want: Refused},
		"it may hold":         {want: Unsure},
		"the program goes on": {inputs: set, goesOn: true, hidden: true, want: Unsure},
	} {
		p := parser(Flag, 1, 2)
		p.Root.Refusals, p.FatalOnlyToArguments = []symbolic.Ref{isSet}, c.goesOn
		reading := program(p).Read([]string{"--on"}, func(string) bool { return true })
		reading.Settle(&graph, c.inputs)
		if _, hidden := reading.Values[2]; reading.Verdict != c.want || hidden != c.hidden || reading.Values[1] != "true" {
			t.Errorf("%s: got %s with %v", name, reading.Verdict, reading.Values)
		}
	}
}
