package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
)

func lockType(site *election.Site, _ rules.Options) []rules.Finding {
	if site.Library.ForLife { // its ConfigMap is not one of client-go's locks
		return nil
	}
	lock := site.Settings[election.Lock]
	outcomes := site.Outcomes(election.Lock, election.Defaults())
	// The library may default an empty type, and a deployment may fill an empty flag.
	emptyIsFinal := !site.Library.DefaultsLock && site.Fixed(election.Lock) && len(lock.Origins) <= 1
	for _, outcome := range outcomes {
		name := outcome.Text()
		if !outcome.Known || name == "" && (!emptyIsFinal || outcome.Linked) {
			continue
		}
		what := "lock type " + quote(name) + source(outcome.Origins, election.Defaults())
		typ, known := knowledge.LockTypeNamed(name)
		if !known {
			return []rules.Finding{atSite(site, lock.Pos, what+` is unknown to client-go, so the program fails to start with election on; use "leases"`)}
		}
		if typ.Removed == "" || !site.Versions.ClientGo.AtLeast(typ.Removed) {
			continue
		}
		migration := `use "leases", which is safe once every running pod has this type`
		if typ.Bridge != "" {
			migration = fmt.Sprintf(`if pods with it still run, first deploy %q built with client-go v0.27 or older, or old and new pods can both lead; then use "leases"`, typ.Bridge)
		}
		return []rules.Finding{atSite(site, lock.Pos, fmt.Sprintf("%s was removed in client-go %s and this module uses %s, so the program fails to start with election on; %s",
			what, shortVersion(typ.Removed), site.Versions.ClientGo, migration))}
	}
	return nil
}
