package analyzers

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func identity(site *election.Site, _ rules.Options) []rules.Finding {
	// A choice among constants may be made by something that differs between pods.
	origins := site.Identity.Origins
	if len(origins) != 1 || !origins[0].Fixed() {
		return nil
	}
	const remedy = "; use the hostname or pod name with a UUID"
	message := "the elector's identity is the constant " + quote(origins[0].Value.Text()) + ", so every replica takes the Lease for its own and they all lead"
	if origins[0].Value.IsZero() {
		message = "the elector's identity is empty, so client-go refuses to start or, before v0.28, every replica leads"
	}
	return []rules.Finding{atSite(site, site.Identity.Pos, message+remedy)}
}
