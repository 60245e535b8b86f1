package analyzers

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func sharedLimiter(site *election.Site, _ rules.Options) []rules.Finding {
	if !site.SharedLimiter.IsValid() {
		return nil
	}
	remedy := "make the lock's client from a copy of the config without it"
	if site.Library.ReturnsOnLoss {
		remedy = "set LeaderElectionConfig to a copy of the config without it"
	}
	return []rules.Finding{atSite(site, site.SharedLimiter,
		"the election's client shares this rate limiter with the program's other clients, so under load its renewals wait their turn and the lease is lost; "+remedy)}
}
