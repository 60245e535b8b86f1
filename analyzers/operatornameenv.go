package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

func operatorNameEnv(model *election.Model, opts rules.Options) (findings []rules.Finding) {
	for _, read := range model.OperatorNameReads {
		if opts.OnlyLockName && read.Use != election.NamesLock {
			continue
		}
		var message string
		switch read.Use {
		case election.NamesLock:
			message = "OPERATOR_NAME names the election lock, so pods that get different values, or none, do not share one and can both lead; use --leader-election-id, keeping the same name"
		case election.LockFallback:
			message = fmt.Sprintf("OPERATOR_NAME is a deprecated fallback for the lock name behind --%s, so a deployment that relies on it changes locks unnoticed when it goes; pass the flag with the same name, then remove the fallback", read.Flag)
		case election.OtherUse:
			message = "OPERATOR_NAME is read for another use than a lock name in view; current scaffolds no longer set it"
			if read.Unguarded {
				message += ", so it may be empty"
			}
			message += "; use a constant or a flag of its own"
		}
		findings = append(findings, rules.Finding{Place: read.Place, Message: message, Site: read.Site, Subject: read.Pos})
	}
	return findings
}
