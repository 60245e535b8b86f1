package rules

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/legacy/election"
)

func missingFlag(model *election.Model, opts Options) (findings []Finding) {
	for _, site := range model.Sites {
		if site.API == election.Become || !site.CanElect() {
			continue
		}
		missing := slices.DeleteFunc(slices.Clone(opts.Require), func(key election.Key) bool {
			return site.Configurable(key) || site.HasStray(key)
		})
		if len(missing) == 0 {
			continue
		}
		var settings, flags []string
		for _, key := range missing {
			settings = append(settings, key.Noun()+" ("+fixedValue(site, key)+")")
			flags = append(flags, "--"+election.ConventionalFlag(key))
		}
		// Not on releaseoncancel's line: golangci-lint shows one finding a line.
		pos := token.NoPos
		if id := site.Settings[election.ID].Pos; slices.Contains(missing, election.ID) && site.IsLocal(id) &&
			site.Label(id) != site.Label(site.Settings[election.Enabled].Pos) {
			pos = id
		}
		finding := atSite(site, pos, fmt.Sprintf("the election's %s cannot be changed without a rebuild, so %s; add %s",
			List(settings), hardship(missing[0]), List(flags)))
		finding.Fix = flagsFix(model, site, missing)
		findings = append(findings, finding)
	}
	return findings
}

func fixedValue(site *election.Site, key election.Key) string {
	origins := site.Settings[key].Origins
	switch value := origins[0].Value; {
	case key == election.Enabled:
		return "always on"
	case len(origins) > 1:
		return "one of several constants"
	case key.IsDuration():
		d, _ := value.Duration()
		return d.String()
	case value.IsZero() && key == election.Namespace && site.API != election.ClientGo:
		return "the pod's own"
	default:
		return quote(value.Text())
	}
}

func hardship(key election.Key) string {
	switch key {
	case election.Enabled:
		return "it cannot be run without a lease, as in development"
	case election.ID:
		return "two installations in one namespace block each other"
	case election.Namespace:
		return "the lock cannot be put where an installation or a local run needs it"
	}
	return "it cannot be tuned to a slow or small cluster"
}
