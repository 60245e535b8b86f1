package analyzers

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func leaderForLife(model *election.Model, opts rules.Options) []rules.Finding {
	return eachElecting(func(site *election.Site, _ rules.Options) []rules.Finding {
		if !site.Library.ForLife {
			return nil
		}
		return []rules.Finding{atSite(site, site.Pos, "leader.Become holds its lock until the pod is deleted, so a leader on a lost node blocks its successor for minutes or for good; use "+
			leaseFor(model, site)+", and stop the old pod before the first one with it starts")}
	})(model, opts)
}

// leaseFor names the way to elect on a lease that suits the site's program.
func leaseFor(model *election.Model, site *election.Site) string {
	for _, other := range model.Sites {
		if other.Entry == site.Entry && other.Library.Fields[election.Enabled] != "" {
			return "the manager's " + other.Library.Fields[election.Enabled]
		}
	}
	if site.Entry.IsMain {
		return "a Lease, through client-go's leaderelection.RunOrDie"
	}
	return "a Lease, through a manager's LeaderElection or else client-go's leaderelection.RunOrDie"
}
