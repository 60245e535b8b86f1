package deploy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/helm"
	"github.com/lelint/lelint/internal/rules"
)

func sharedLock(deployments []*Deployment) (findings []judged) {
	type holder struct {
		*Deployment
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
				together := l.namespace != "" && l.namespace != helm.Namespace || other.Bundle == d.Bundle || d.Bundle.IsChart && other.Bundle.Source == d.Bundle.Source
				differs := other.Program != d.Program || !slices.Equal(other.site.Command, site.Command)
				sameKind := other.site.Library.ForLife == site.Library.ForLife // a lock for life is a ConfigMap
				if together && differs && sameKind && other.Workload.Name != d.Workload.Name {
					findings = append(findings, judged{NewFinding("sharedlock", rules.Warning, fmt.Sprintf(
						"%s (%s) and %s (%s) both elect on the lock %q in one namespace, so only one of the two programs ever works; give each a lock name of its own",
						describe(d.Workload), d.Program.Name(), describe(other.Workload), other.Program.Name(), l.name), d.Source(site, election.ID), site), d.Bundle, d.Workload})
				}
			}
			holders[l] = append(holders[l], holder{d, site})
		}
	}
	return findings
}
