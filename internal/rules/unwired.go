package rules

import (
	"fmt"

	"github.com/lelint/lelint/internal/legacy/election"
)

func unwired(model *election.Model, _ Options) (findings []Finding) {
	for _, stray := range model.Strays {
		findings = append(findings, Finding{Place: stray.Place, Message: strayMessage(stray), Site: stray.Site, Subject: stray.Flag.Pos, Variant: stray.Flag.Name})
	}
	for _, site := range model.Sites {
		if key, idle := site.IdleTiming(); idle {
			findings = append(findings, atSite(site, site.Settings[key].Pos, fmt.Sprintf(
				"%s is set but LeaderElection is never true, so every replica runs as if it led; turn election on, or remove the timings", election.ManagerField(key))))
		}
	}
	return findings
}

func strayMessage(stray election.Stray) string {
	flag, noun := "--"+stray.Flag.Name, stray.Key.Noun()
	effect := "passing it changes nothing"
	if stray.Key == election.Enabled && stray.Site != nil && !stray.Site.CanElect() {
		effect = "a deployment that passes it gets no election"
	}
	switch stray.Kind {
	case election.PassedOver:
		return fmt.Sprintf("the election's %s is a constant here and %s is never used, so %s; use the flag's variable", noun, flag, effect)
	case election.Misbound:
		return fmt.Sprintf("%s is bound to %s, the variable of --%s, so it sets that instead of the election's %s; bind it to a variable of its own",
			flag, stray.Flag.Variable(), stray.Other.Name, noun)
	case election.ReadEarly:
		return fmt.Sprintf("%s is read before the command line is parsed, so the election's %s always gets its default; read it after Parse", flag, noun)
	default:
		return fmt.Sprintf("%s is defined but never reaches the election's %s, so %s; pass its value on, or remove it", flag, noun, effect)
	}
}
