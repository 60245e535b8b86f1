package analyzers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
)

func copiedLock(site *election.Site, _ rules.Options) []rules.Finding {
	if site.CustomLock {
		return nil
	}
	outcomes := site.Outcomes(election.ID, election.Unconfigured())
	for _, outcome := range outcomes {
		// A name that the linker can replace is mostly replaced.
		if !outcome.Known || outcome.Linked || outcome.Text() != outcomes[0].Text() {
			return nil
		}
	}
	if len(outcomes) == 0 {
		return nil
	}
	name := outcomes[0].Text()
	copied, isListed := knowledge.CopiedNames()[name]
	if !isListed || slices.Contains(strings.Split(site.Pos.Package, "/"), copied.Project) {
		return nil
	}
	return []rules.Finding{atSite(site, site.Settings[election.ID].Pos, fmt.Sprintf(
		"lock name %s%s comes from %s, so any other program in the namespace that has kept it shuts this one out; give it a name of its own, and stop the old pods before that version starts",
		quote(name), source(outcomes[0].Origins, election.Unconfigured()), copied.Source))}
}
