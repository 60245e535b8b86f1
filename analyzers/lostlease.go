package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/rules"
)

func lostLease(site *election.Site, _ rules.Options) []rules.Finding {
	for _, shutdown := range site.Shutdowns {
		if shutdown.Survival == nil {
			continue
		}
		var message string
		switch {
		case site.Library.ReturnsOnLoss:
			message = fmt.Sprintf("when the lease is lost, %[1]s returns an error that nothing acts on in time, so the process stays up, never leads again, and leaves any work of its own running beside the next leader; exit when %[1]s returns", shutdown.Call)
		case shutdown.Survival.WorksOn:
			remedy := "exit in OnStoppedLeading"
			if shutdown.OnLoss == shutdown.Pos {
				remedy = "exit when " + shutdown.Call + " returns"
			}
			message = fmt.Sprintf("when the lease is lost, OnStoppedLeading only logs, the work ignores its context and the process outlives %s, so it works on beside the next leader; %s", shutdown.Call, remedy)
		default:
			message = fmt.Sprintf("when the lease is lost, %[1]s returns for good and the process stays up, so this pod never leads again; exit when %[1]s returns, or call it in a loop", shutdown.Call)
		}
		return []rules.Finding{{Place: place.Place{Pos: shutdown.OnLoss, Calls: shutdown.Calls}, Message: message, Site: site, Subject: shutdown.OnLoss}}
	}
	return nil
}
