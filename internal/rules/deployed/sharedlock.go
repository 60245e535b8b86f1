package deployed

import (
	"cmp"
	"fmt"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/rules"
)

func sharedLock(deployments []*deploy.Deployment) (findings []Finding) {
	type holder struct {
		*deploy.Deployment
		site *election.Site
	}
	holders := map[lock][]holder{}
	for _, d := range deployments {
		for _, site := range d.Sites {
			l := lockOf(d, site)
			if !d.Elects(site) || l.name == "" || !l.namespaceKnown {
				continue
			}
			l.namespace = cmp.Or(l.namespace, d.Workload.Namespace)
			for _, other := range holders[l] {
				// Without a stated namespace, only objects that are applied together are sure to meet.
				together := l.namespace != "" || other.Bundle == d.Bundle
				differs := other.Program != d.Program || other.site.Command != site.Command
				if together && differs && other.Workload.Name != d.Workload.Name {
					findings = append(findings, Finding{"sharedlock", rules.Warning, fmt.Sprintf(
						"%s (%s) and %s (%s) both elect on the lock %q in one namespace, so only one of the two programs ever works; give each a lock name of its own",
						describe(d.Workload), d.Program.Name(), describe(other.Workload), other.Program.Name(), l.name), d.Source(site, election.ID), site})
				}
			}
			holders[l] = append(holders[l], holder{d, site})
		}
	}
	return findings
}
