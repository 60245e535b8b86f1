package deploy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
)

// UnreadSwitches returns a finding in Go source for each program that cannot elect, though its configuration file turns election on.
func UnreadSwitches(deployments []*Deployment) (findings []rules.Finding) {
	mayElect := func(site *election.Site) bool { return site.CanElect || site.Settings[election.Enabled].Stray }
	for _, d := range deployments {
		if len(d.Sites) == 0 || len(d.rivals) > 0 || d.Inputs.ConfigFile == "" || slices.ContainsFunc(d.Program.Sites, mayElect) {
			continue
		}
		keys := manifest.Keys(d.Bundle.Files(d.Workload, d.Container)[d.Inputs.ConfigFile])
		site := d.Sites[0]
		if i := slices.IndexFunc(keys, turnsElectionOn); i >= 0 && site.Library.Fields[election.Enabled] != "" {
			findings = append(findings, rules.Finding{Place: site.Place, Site: site, Subject: site.Pos, Message: fmt.Sprintf(
				"the configuration file of %s sets %s, but nothing passes that on here, so there is no election and every replica works; set %s from it",
				describe(d.Workload), strings.Join(keys[i].Path, "."), site.Library.Fields[election.Enabled])})
		}
	}
	return findings
}

// turnsElectionOn recognises "leaderElect: true" and the like, and "enabled: true" below leaderElection.
func turnsElectionOn(field manifest.Key) bool {
	path := field.Path
	for _, name := range []string{path[len(path)-1], strings.Join(path[max(len(path)-2, 0):], ".")} {
		if key, named := election.FlagSetting(name); named && key == election.Enabled {
			return field.IsBool && strings.EqualFold(field.Value, "true") && !slices.ContainsFunc(election.Words(name), election.IsNegation)
		}
	}
	return false
}
