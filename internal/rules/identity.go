package rules

import (
	"slices"

	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
)

func identity(site *election.Site, _ Options) []Finding {
	// A choice among constants may be made by something that differs between pods.
	origins := site.Identity.Origins
	if len(origins) != 1 || slices.ContainsFunc(origins, func(o flow.Origin) bool { return !o.Fixed() }) {
		return nil
	}
	const remedy = "; use the hostname or pod name with a UUID"
	message := "the elector's identity is the constant " + quote(origins[0].Value.Text()) + ", so every replica takes the Lease for its own and they all lead"
	if origins[0].Value.IsZero() {
		message = "the elector's identity is empty, so client-go refuses to start or, before v0.28, every replica leads"
	}
	return []Finding{atSite(site, site.Identity.Pos, message+remedy)}
}
