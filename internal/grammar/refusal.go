package grammar

import (
	"maps"
	"slices"

	"github.com/lelint/lelint/internal/symbolic"
)

// A refusal is one of Command.Refusals, as it bears on one reading.
type refusal struct {
	cond symbolic.Ref
	// isCertain is set if the library surely makes the check, and isFatal if the program goes no further when that fails.
	isCertain, isFatal bool
	// flags may be left half filled by a failure.
	flags []int
	// dropsArguments is set if even those that are given may be left unfilled.
	dropsArguments bool
}

// refusals returns the conditions of the commands that the scan has entered.
func (s *scan) refusals() (all []refusal) {
	for _, cond := range s.conditions {
		all = append(all, refusal{
			cond: cond, flags: slices.Sorted(maps.Keys(s.has)), dropsArguments: s.checksFirst,
			isCertain: s.parser.Certain && !s.lost && !s.guessed, isFatal: s.parser.Fatal && !s.parser.FatalOnlyToArguments,
		})
	}
	return all
}

// Settle completes a reading with what the arguments alone do not tell, such as whether a flag's variable is well formed.
// It takes the arguments from the reading, and the rest from inputs.
func (r *Reading) Settle(graph *symbolic.Graph, inputs symbolic.Inputs) {
	inputs.Args = maps.Clone(r.Values)
	for _, check := range r.refusals {
		holds, known := graph.Value(check.cond, nil, inputs, nil)
		switch {
		case known && !holds.True():
			continue
		case known && check.isCertain && check.isFatal && r.Complete:
			r.Verdict = Refused
		case r.Verdict == Accepted:
			r.Verdict = Unsure
		}
		for _, id := range check.flags {
			if _, isGiven := r.Values[id]; (!isGiven || check.dropsArguments) && !check.isFatal {
				r.Values[id] = symbolic.HiddenArg
			}
		}
	}
}
