// Package deployed has the rules that judge a program together with its
// manifests. They are apart from the others so that the vet and golangci-lint
// drivers need not link the manifest reader.
package deployed

import (
	"fmt"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
)

// A Finding is a mistake, at the line of YAML to edit.
type Finding struct {
	Rule     string
	Severity rules.Severity
	Message  string
	Pos      manifest.Position
	Site     *election.Site // nil if it has none
}

// Judge returns the findings in some deployments, each place once for a rule.
func Judge(deployments []*deploy.Deployment, opts rules.Options) []Finding {
	var all []Finding
	var starting []*deploy.Deployment
	for _, d := range deployments {
		// A program that refuses its arguments has no other fault to show yet.
		if refused := undefinedArg(d); len(refused) > 0 {
			all = append(all, refused...)
		} else if d.Complete && !mistyped(d) {
			starting = append(starting, d)
			all = append(all, electionOff(d)...)
			all = append(all, leaseRBAC(d)...)
			all = append(all, deployedValues(d, opts)...)
		}
	}
	type place struct {
		rule string
		pos  manifest.Position
	}
	seen := map[place]int{}
	var findings []Finding
	for _, finding := range append(all, sharedLock(starting)...) {
		if i, again := seen[place{finding.Rule, finding.Pos}]; !again {
			seen[place{finding.Rule, finding.Pos}] = len(findings)
			findings = append(findings, finding)
		} else if finding.Severity == rules.Error && findings[i].Severity != rules.Error {
			findings[i] = finding
		}
	}
	return findings
}

// deployedValues judges durations and lockname again. A fault that the defaults have is reported in the code.
func deployedValues(d *deploy.Deployment, opts rules.Options) (findings []Finding) {
	for _, site := range d.Sites {
		add := func(rule string, fault rules.Fault) {
			findings = append(findings, Finding{rule, rules.Error, "as deployed, " + fault.Message, d.Source(site, fault.Keys...), site})
		}
		if !d.Elects(site) {
			continue
		}
		if fault, found := rules.TimingFault(site, d.Inputs, opts); found {
			if _, already := rules.TimingFault(site, election.Defaults(), opts); !already {
				add("durations", fault)
			}
		}
		if _, already := rules.NameFault(site, election.Defaults(), false); already || site.CustomLock {
			continue
		}
		if fault, found := rules.NameFault(site, d.Inputs, !site.Fixed(election.ID)); found {
			add("lockname", fault)
		} else if field := d.PerPod(site, election.ID); field != "" {
			add("lockname", rules.PerProcessFault("the pod's "+field))
		}
	}
	return findings
}

func describe(w *manifest.Workload) string { return fmt.Sprintf("%s %q", w.Kind, w.Name) }
