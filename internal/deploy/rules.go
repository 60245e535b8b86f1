package deploy

import (
	"embed"
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/rules"
)

//go:embed *.md
var pages embed.FS

// Rules describes the rules on manifests. Judge runs them.
func Rules() []rules.Rule {
	all := []rules.Rule{
		{Name: "undefinedarg", Severity: rules.Error},
		{Name: "electionoff", Severity: rules.Error},
		{Name: "leaserbac", Severity: rules.Error},
		{Name: "sharedlock", Severity: rules.Warning},
	}
	for i := range all {
		all[i].Pages, all[i].OnManifests = pages, true
	}
	return all
}

// Judge returns the findings in some deployments, at the lines of YAML to edit.
// Those of sourceRules that can are run again, with the deployed values.
func Judge(deployments []*Deployment, sourceRules []rules.Rule, opts rules.Options) []rules.Finding {
	var all, ofVariants []rules.Finding
	var starting []*Deployment
	linkVariants(deployments)
	for _, d := range deployments {
		// A program that refuses its arguments has no other fault to show yet.
		findings := undefinedArg(d)
		if len(findings) == 0 && d.Complete && !mistyped(d) {
			starting = append(starting, d)
			findings = slices.Concat(electionOff(d), leaseRBAC(d), deployedValues(d, sourceRules, opts))
			for _, rule := range sourceRules {
				if rule.Name == "replicaconditional" {
					findings = append(findings, replicaConditional(d, rule.Severity)...)
				}
			}
		}
		if d.Bundle.Variant == nil {
			all = append(all, findings...)
		} else {
			ofVariants = append(ofVariants, withValues(d, findings)...)
		}
	}
	all = oncePerPlace(append(all, sharedLock(Distinct(starting))...))
	// A chart's variants repeat its mistakes too. The first to show one needs the fewest values.
	for _, finding := range ofVariants {
		if !slices.ContainsFunc(all, func(other rules.Finding) bool { return other.Rule == finding.Rule && other.Pos == finding.Pos }) {
			all = append(all, finding)
		}
	}
	return all
}

// oncePerPlace keeps a rule's gravest finding at each place. Overlays that share a base repeat its mistakes.
func oncePerPlace(all []rules.Finding) (findings []rules.Finding) {
	type key struct {
		rule string
		pos  place.Position
	}
	seen := map[key]int{}
	for _, finding := range all {
		if i, again := seen[key{finding.Rule, finding.Pos}]; !again {
			seen[key{finding.Rule, finding.Pos}] = len(findings)
			findings = append(findings, finding)
		} else if finding.Severity == rules.Error && findings[i].Severity != rules.Error {
			findings[i] = finding
		}
	}
	return findings
}

func deployedValues(d *Deployment, sourceRules []rules.Rule, opts rules.Options) (findings []rules.Finding) {
	for _, site := range d.Sites {
		if !d.Elects(site) {
			continue
		}
		launch := rules.Launch{Inputs: d.Inputs, PerPod: func(key election.Key) string { return d.PerPod(site, key) }}
		for _, rule := range sourceRules {
			if rule.JudgeDeployed == nil {
				continue
			}
			if fault, found := rule.JudgeDeployed(site, launch, opts); found {
				findings = append(findings, NewFinding(rule.Name, rule.Severity, "as deployed, "+fault.Message, d.Source(site, fault.Keys...), site))
			}
		}
	}
	return findings
}

// NewFinding returns a finding in a manifest. site may be nil.
func NewFinding(rule string, severity rules.Severity, message string, pos manifest.Position, site *election.Site) rules.Finding {
	at := place.Position{File: pos.File, Line: pos.Line, Column: pos.Column}
	return rules.Finding{Rule: rule, Severity: severity, Message: message, Place: place.Place{Pos: at}, Site: site}
}

func describe(w *manifest.Workload) string { return fmt.Sprintf("%s %q", w.Kind, w.Name) }
