package rules

import "github.com/lelint/lelint/internal/legacy/election"

func leaderForLife(site *election.Site, _ Options) []Finding {
	if site.API != election.Become {
		return nil
	}
	return []Finding{atSite(site, site.Pos,
		"leader.Become holds its lock until the pod is deleted, so a leader on a lost node blocks its successor for minutes or for good; use the manager's LeaderElection, and stop the old pod before the first one with it starts")}
}
