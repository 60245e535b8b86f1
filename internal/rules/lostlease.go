package rules

import (
	"fmt"

	"github.com/lelint/lelint/internal/legacy/election"
)

func lostLease(site *election.Site, _ Options) []Finding {
	for _, shutdown := range site.Shutdowns {
		if !shutdown.LivesOn {
			continue
		}
		message := fmt.Sprintf("when the lease is lost, OnStoppedLeading only logs, the work ignores its context and the process outlives %s, so it works on beside the next leader; exit in OnStoppedLeading", shutdown.Call)
		if site.API == election.Manager {
			message = "when the lease is lost, Start returns an error that nothing acts on, so the process stays up, never leads again, and leaves any work of its own running beside the next leader; exit when Start returns"
		}
		return []Finding{{Place: election.Place{Pos: shutdown.OnLoss, Stack: shutdown.Stack}, Message: message, Site: site, Subject: shutdown.OnLoss}}
	}
	return nil
}
