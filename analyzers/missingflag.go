package analyzers

import (
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/mend"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func missingFlag(model *election.Model, opts rules.Options) (findings []rules.Finding) {
	for _, site := range model.Sites {
		// A job is not safe without its mutex, nor beside a copy that has another.
		if site.Library.ForLife || !site.CanElect || site.IsMutex() {
			continue
		}
		var missing []election.Key
		for _, key := range opts.Require {
			if !site.Library.Imposes[key] && !site.Configurable(key) {
				missing = append(missing, key)
			}
		}
		if len(missing) == 0 {
			continue
		}
		var settings, flags, options []string
		for _, key := range missing {
			settings = append(settings, key.Noun()+" ("+fixedValue(site, key)+")")
			flags = append(flags, "--"+mend.FlagName(site, key))
			if option := site.Library.Options[key]; option != "" {
				options = append(options, option)
			}
		}
		remedy := "add " + rules.List(flags)
		if len(options) > 0 {
			remedy += ", for the library's " + rules.List(options)
		}
		finding := atSite(site, missingFlagPos(site, missing), fmt.Sprintf("the election's %s cannot be changed without a rebuild, so %s; %s",
			rules.List(settings), hardship(missing[0]), remedy))
		finding.Wants.Flags = missing
		finding.Deferred = model.ImporterDecides(site)
		findings = append(findings, finding)
	}
	return findings
}

// missingFlagPos prefers the lock name to the call, unless releaseoncancel
// reports on its line: golangci-lint shows one finding a line.
func missingFlagPos(site *election.Site, missing []election.Key) place.Position {
	id, enabled := site.Settings[election.ID].Pos, site.Settings[election.Enabled].Pos
	if slices.Contains(missing, election.ID) && site.IsLocal(id) && !sameLine(id, enabled) {
		return id
	}
	return site.Pos
}

func fixedValue(site *election.Site, key election.Key) string {
	origins := site.Settings[key].Origins
	var value symbolic.Scalar
	if len(origins) > 0 {
		value = origins[0].Value
	}
	switch {
	case key == election.Enabled:
		return "always on"
	case len(origins) > 1:
		return "one of several constants"
	case key.IsDuration():
		d, _ := value.Duration()
		return d.String()
	case value.IsZero() && key == election.Namespace && site.Library.DefaultsNamespace:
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
