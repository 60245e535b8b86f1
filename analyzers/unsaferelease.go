package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func unsafeRelease(site *election.Site, _ rules.Options) []rules.Finding {
	// With a lock for each reconciler, the code around them never was the leader's alone.
	if !site.Releases() || !site.Library.HasOneLock() || site.IsMutex() {
		return nil
	}
	if timeout, known := site.GracefulTimeoutValue(); known && site.Library.GraceEffect(timeout) == election.ReleasesDuringWork {
		return []rules.Finding{atSite(site, site.GracefulTimeout.Pos, fmt.Sprintf(
			"release is on and GracefulShutdownTimeout is %s, so the lease is given up while reconcilers still run, beside the next leader's; remove the timeout, or turn release off", timeout))}
	}
	for _, shutdown := range site.Shutdowns {
		if write := shutdown.SharedWrite; write != nil && !shutdown.OneShot {
			return []rules.Finding{{Place: write.Place, Site: site, Subject: shutdown.Pos, Message: fmt.Sprintf(
				"%s writes to the cluster after %s has released the lease, so it can run beside the next leader; do it while still leading, or turn release off", write.Name, shutdown.Call)}}
		}
		// Work that nothing stops at all is lostlease's to report.
		worksOn := shutdown.Survival != nil && shutdown.Survival.WorksOn
		if write := shutdown.Unstopped; write != nil && shutdown.Trigger == election.OnSignal && !site.Library.Imposes[election.Release] && !worksOn {
			return []rules.Finding{{Place: shutdown.Place, Site: site, Subject: shutdown.Pos, Message: fmt.Sprintf(
				"SIGTERM releases the lease without waiting for the leader's work, whose write (%s) does not end with its context, so it can land beside the next leader's; cancel %s only once the work has returned, or give the write the leader's context",
				actionAt(write), shutdown.Call)}}
		}
	}
	return nil
}
