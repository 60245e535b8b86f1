package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
)

func leaderOnly(model *election.Model, opts rules.Options) []rules.Finding {
	findings := eachElecting(lacksAtSite)(model, opts)
	for _, lack := range model.Rotators {
		findings = append(findings, rules.Finding{Place: lack.Place, Message: lackMessage(lack), Subject: lack.Pos})
	}
	return findings
}

func lacksAtSite(site *election.Site, _ rules.Options) (findings []rules.Finding) {
	for _, lack := range site.Standby.Lacks {
		findings = append(findings, rules.Finding{Place: lack.Place, Message: lackMessage(lack), Site: site, Subject: lack.Pos})
	}
	return findings
}

func lackMessage(lack election.Lack) string {
	switch lack.Need {
	case election.CertificateWatcher:
		return "the webhook's certificate watcher runs on the leader alone, so standbys go on serving the old certificate once it is renewed; upgrade controller-runtime to " +
			shortVersion(knowledge.CertWatcherOnStandby) + ", or wrap the watcher in a type whose NeedLeaderElection returns false"
	case election.CertificateRotator:
		return "the certificate rotator runs on the leader alone, so on a standby IsReady is never closed and the webhooks that wait for it never start; set RequireLeaderElection to false"
	}
	return fmt.Sprintf("this runnable opens a port (%s) and has no NeedLeaderElection method, so it runs on the leader alone and standbys refuse connections; "+
		"add one that returns false, or true if only the leader is sent requests", lack.Listen)
}
