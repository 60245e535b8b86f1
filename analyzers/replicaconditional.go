package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func replicaConditional(model *election.Model, _ rules.Options) (findings []rules.Finding) {
	for _, branch := range model.ReplicaBranches {
		verb, them := "are", "them"
		if len(branch.Fields) == 1 {
			verb, them = "is", "it"
		}
		findings = append(findings, rules.Finding{Place: branch.Place, Subject: branch.Pos, Message: fmt.Sprintf(
			"%s %s set on only one side of the replica test %s, so other replica counts silently get compiled-in values; set %s on every path, and let only the on/off switch depend on replicas",
			rules.List(branch.Fields), verb, quote(branch.Test), them)})
	}
	return findings
}
