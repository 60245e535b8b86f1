package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func unguardedWork(site *election.Site, _ rules.Options) (findings []rules.Finding) {
	remedy := "start it in the leader's callback"
	switch {
	case site.Library.ForLife:
		remedy = "start it after Become"
	case site.Library.ReturnsOnLoss:
		remedy = "add it to the manager as a runnable"
	}
	for _, chore := range site.Standby.Chores {
		findings = append(findings, rules.Finding{Place: chore.Place, Site: site, Subject: chore.Loop, Message: fmt.Sprintf(
			"this starts a loop outside the election that keeps writing to the cluster (%s), so standbys write too; %s", actionAt(&chore.Write), remedy)})
	}
	return findings
}
