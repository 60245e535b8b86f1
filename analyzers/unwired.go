package analyzers

import (
	"fmt"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func unwired(model *election.Model, _ rules.Options) (findings []rules.Finding) {
	for _, stray := range model.Strays {
		findings = append(findings, rules.Finding{Place: stray.Place, Message: strayMessage(stray), Site: stray.Site, Subject: stray.Flag.Pos, Variant: stray.Flag.Name})
	}
	electing := map[*election.Entry]bool{}
	for _, site := range model.Sites {
		electing[site.Entry] = electing[site.Entry] || site.CanElect
	}
	for _, site := range model.Sites {
		// Beside a site that elects, this one may be a second manager made from a copy of its options.
		if electing[site.Entry] || !isOffForGood(site) {
			continue
		}
		key, found := ownTiming(site)
		unused := "the timings"
		if !found {
			key, found = deliberateSetting(site)
			unused = "its settings"
		}
		if found {
			findings = append(findings, atSite(site, site.Settings[key].Pos, fmt.Sprintf(
				"%s is set but %s is never true, so every replica runs as if it led; turn election on, or remove %s",
				site.Library.Fields[key], site.Library.Fields[election.Enabled], unused)))
		}
	}
	return findings
}

// isOffForGood reports whether a site's options have an on/off field that is
// left out or is a literal false. A named constant may be on in another build.
func isOffForGood(site *election.Site) bool {
	enabled := site.Settings[election.Enabled]
	if site.Library.Fields[election.Enabled] == "" || site.Dead || enabled.Stray || !site.Fixed(election.Enabled) {
		return false
	}
	if !enabled.Pos.IsValid() {
		return true
	}
	for _, origin := range enabled.Origins {
		if origin.Kind != symbolic.FromConst || !sameLine(origin.Pos, enabled.Pos) {
			return false
		}
	}
	return true
}

// ownTiming returns a timing that the site's own package sets to a constant or a flag.
func ownTiming(site *election.Site) (election.Key, bool) {
	for _, key := range election.Timings() {
		timing := site.Settings[key]
		if timing.Pos.Package != site.Pos.Package {
			continue
		}
		for _, origin := range timing.Origins {
			if origin.Kind == symbolic.FromConst || origin.Kind == symbolic.FromFlag {
				return key, true
			}
		}
	}
	return 0, false
}

// deliberateSetting returns a setting that no scaffold leaves behind, in a whole program whose options lack the switch:
// release, or a lock name or namespace that users can configure.
func deliberateSetting(site *election.Site) (election.Key, bool) {
	if !site.Entry.IsMain || !site.Unset(election.Enabled) || !site.Settings[election.ID].Pos.IsValid() {
		return 0, false
	}
	for _, key := range []election.Key{election.ID, election.Namespace} {
		for _, origin := range site.Settings[key].Origins {
			if origin.Kind == symbolic.FromConfig && key == election.ID || election.NamesElection(origin.Name) {
				return key, true
			}
		}
	}
	return election.Release, site.Releases()
}

func strayMessage(stray election.Stray) string {
	flag, noun := "--"+stray.Flag.Name, stray.Key.Noun()
	effect := "passing it changes nothing"
	if stray.Key == election.Enabled && stray.Site != nil && !stray.Site.CanElect {
		effect = "a deployment that passes it gets no election"
	}
	switch stray.Kind {
	case election.PassedOver:
		return fmt.Sprintf("the election's %s is a constant here and %s is never used, so %s; use the flag's variable", noun, flag, effect)
	case election.Misbound:
		return fmt.Sprintf("%s is bound to %s, the variable of --%s, so it sets that instead of the election's %s; bind it to a variable of its own",
			flag, stray.Flag.Variable, stray.Other.Name, noun)
	case election.ReadEarly:
		return fmt.Sprintf("%s is read before the command line is parsed, so the election's %s always gets its default; read it after Parse", flag, noun)
	case election.NeverParsed:
		return fmt.Sprintf("%s is never parsed, so the election's %s always gets its default; define it in the set of flags that is parsed, before Parse", flag, noun)
	default:
		return fmt.Sprintf("%s is defined but never reaches the election's %s, so %s; pass its value on, or remove it", flag, noun, effect)
	}
}
