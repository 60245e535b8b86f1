package analyzers

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func leaderForLife(site *election.Site, _ rules.Options) []rules.Finding {
	if !site.Library.ForLife {
		return nil
	}
	return []rules.Finding{atSite(site, site.Pos,
		"leader.Become holds its lock until the pod is deleted, so a leader on a lost node blocks its successor for minutes or for good; use the manager's LeaderElection, and stop the old pod before the first one with it starts")}
}
