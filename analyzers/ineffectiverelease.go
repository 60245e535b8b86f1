package analyzers

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func ineffectiveRelease(site *election.Site, _ rules.Options) []rules.Finding {
	// A mutex is released when its job is done, and no rollout waits for it.
	if !site.Releases() || site.IsMutex() {
		return nil
	}
	library := site.Library
	wait := "the next leader waits for the lease to expire"
	if t, known := site.UsualTimings(election.Unconfigured()); known {
		wait = fmt.Sprintf("the next leader waits up to %s", rules.Span(election.FailoverOf(t).Expiry))
	}
	if timeout, known := site.GracefulTimeoutValue(); known && library.GraceEffect(timeout) == election.NeverReleases {
		return []rules.Finding{atSite(site, site.GracefulTimeout.Pos, fmt.Sprintf(
			"release is on, but %s %s never stops the elector when GracefulShutdownTimeout is 0, so %s; remove the timeout", library.Module, library.Version, wait))}
	}
	if library.AwaitsReleaseSince != "" {
		return []rules.Finding{atSite(site, site.Settings[election.Release].Pos, fmt.Sprintf(
			"release is on, but in %s %s Start returns without waiting for it, so the process can exit first and %s; upgrade to %s or later",
			library.Module, library.Version, wait, library.AwaitsReleaseSince))}
	}
	if len(site.Shutdowns) == 0 || slices.ContainsFunc(site.Shutdowns, election.Shutdown.CanRelease) {
		return nil
	}
	shutdown := site.Shutdowns[0]
	message := fmt.Sprintf("release is on, but no signal cancels the context of %s, so at SIGTERM the process ends with the lease held and %s; derive the context from %s",
		shutdown.Call, wait, cmp.Or(library.SignalContext, "signal.NotifyContext or SetupSignalHandler"))
	if shutdown.EarlyExit != nil {
		remedy := "exit only once " + shutdown.Call + " has returned"
		if library.EndsProcess {
			remedy = "leave the exit to " + library.Module + ", which ends the process once it has released"
		}
		message = fmt.Sprintf("release is on, but at SIGTERM the process exits (%s) without waiting for %s, so the lease stays held and %s; %s",
			actionAt(shutdown.EarlyExit), shutdown.Call, wait, remedy)
	}
	return []rules.Finding{{Place: shutdown.Place, Message: message, Site: site, Subject: shutdown.Pos}}
}
