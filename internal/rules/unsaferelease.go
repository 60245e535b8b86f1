package rules

import (
	"fmt"

	"github.com/lelint/lelint/internal/legacy/election"
)

func unsafeRelease(site *election.Site, _ Options) []Finding {
	if !site.Releases() {
		return nil
	}
	if timeout, known := site.GracefulTimeoutValue(); known && site.Versions.ReleasesWithoutWaiting(timeout) {
		return []Finding{atSite(site, site.GracefulTimeout.Pos, fmt.Sprintf(
			"release is on and GracefulShutdownTimeout is %s, so the lease is given up while reconcilers still run, beside the next leader's; remove the timeout, or turn release off", timeout))}
	}
	for _, shutdown := range site.Shutdowns {
		if write := shutdown.Write; write != nil && !shutdown.OneShot {
			return []Finding{{Place: election.Place{Pos: write.Pos, Stack: write.Stack}, Site: site, Subject: shutdown.Pos, Message: fmt.Sprintf(
				"%s writes to the cluster after %s has released the lease, so it can run beside the next leader; do it while still leading, or turn release off", write.Name, shutdown.Call)}}
		}
	}
	return nil
}
