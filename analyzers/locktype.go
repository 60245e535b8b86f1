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
		migration := migrationFrom(typ, site.Library)
		if migration == "" {
			continue
		}
		return []rules.Finding{atSite(site, lock.Pos, fmt.Sprintf("%s was removed in client-go %s and this module uses %s, so the program fails to start with election on; %s",
			what, shortVersion(typ.Removed), site.Versions.ClientGo, migration))}
	}
	return nil
}

// migrationFrom returns the way from a removed lock type to leases, or "" if the mistake is the compiler's to find.
func migrationFrom(typ knowledge.LockType, library election.Library) string {
	const bridge = "if pods with it still run, first deploy %s built with client-go v0.27 or older, or old and new pods can both lead; then %s"
	imposed := library.Imposes[election.Lock]
	switch {
	case imposed && library.LockUpgrades == nil:
		return ""
	case imposed:
		return fmt.Sprintf(bridge, library.Module+" "+shortVersion(library.LockUpgrades[typ.Bridge]),
			fmt.Sprintf(`upgrade it to %s or later, which uses "leases"`, shortVersion(library.LockUpgrades["leases"])))
	case typ.Bridge != "":
		return fmt.Sprintf(bridge, quote(typ.Bridge), `use "leases"`)
	}
	return `use "leases", which is safe once every running pod has this type`
}
