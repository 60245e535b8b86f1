package analyzers

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func idleLeader(site *election.Site, _ rules.Options) []rules.Finding {
	for _, shutdown := range site.Shutdowns {
		if test := shutdown.Abandons; test != nil {
			return []rules.Finding{{Place: test.Place, Site: site, Subject: test.Pos,
				Message: "on this error the leader's work returns, but " + shutdown.Call + " goes on renewing the lease, so no replica does that work until the pod is restarted; exit, or cancel the election's context"}}
		}
	}
	return nil
}
