package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func lockType(site *election.Site, _ rules.Options) []rules.Finding {
	if fault, found := typeFault(site, election.Defaults()); found {
		return []rules.Finding{atFault(site, fault)}
	}
	return nil
}

// deployedLockType leaves a fault that the defaults have too to the finding in the code.
func deployedLockType(site *election.Site, launch rules.Launch, _ rules.Options) (rules.Fault, bool) {
	if _, inCode := typeFault(site, election.Defaults()); inCode {
		return rules.Fault{}, false
	}
	return typeFault(site, launch.Inputs)
}

// typeFault returns what is wrong with a site's lock type.
func typeFault(site *election.Site, inputs symbolic.Inputs) (rules.Fault, bool) {
	if site.Library.ForLife { // its ConfigMap is not one of client-go's locks
		return rules.Fault{}, false
	}
	keys := []election.Key{election.Lock}
	// The library may default an empty type, and a deployment may fill an empty flag.
	emptyIsFinal := !site.Library.DefaultsLock && site.Fixed(election.Lock) && len(site.Settings[election.Lock].Origins) <= 1
	for _, outcome := range site.Outcomes(election.Lock, inputs) {
		name := outcome.Text()
		if !outcome.Known || name == "" && (!emptyIsFinal || outcome.Linked) {
			continue
		}
		what := "lock type " + quote(name) + source(outcome.Origins, inputs)
		typ, known := knowledge.LockTypeNamed(name)
		if !known {
			return rules.Fault{Keys: keys, Message: what + ` is unknown to client-go, so the program fails to start with election on; use "leases"`}, true
		}
		if typ.Removed == "" || !site.Versions.ClientGo.AtLeast(typ.Removed) {
			continue
		}
		if migration := migrationFrom(typ, site.Library); migration != "" {
			return rules.Fault{Keys: keys, Message: fmt.Sprintf("%s was removed in client-go %s and this module uses %s, so the program fails to start with election on; %s",
				what, shortVersion(typ.Removed), site.Versions.ClientGo, migration)}, true
		}
	}
	return rules.Fault{}, false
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
