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
		{Name: "readiness", Severity: rules.Error},
		{Name: "lockchange", Severity: rules.Error},
	}
	for i := range all {
		all[i].Pages, all[i].OnManifests = pages, true
	}
	return all
}

// Judge returns the findings in some deployments, at the lines of YAML to edit.
// Those of sourceRules that can are run again, with the deployed values.
func Judge(bundles []*manifest.Bundle, deployments []*Deployment, sourceRules []rules.Rule, opts rules.Options) []rules.Finding {
	var all []judged
	var starting []*Deployment
	add := func(b *manifest.Bundle, w *manifest.Workload, findings []rules.Finding) {
		for _, finding := range findings {
			all = append(all, judged{finding, b, w})
		}
	}
	linkVariants(withRivals(deployments))
	for _, d := range deployments {
		findings := d.agreed(sourceRules, opts)
		isSure := !slices.ContainsFunc(d.rivals, func(rival *Deployment) bool { return rival.Program != d.Program })
		if isSure && len(undefinedArg(d)) == 0 && d.Complete && !mistyped(d) {
			starting = append(starting, d)
		}
		add(d.Bundle, d.Workload, findings)
	}
	for _, b := range bundles {
		for _, w := range b.Workloads {
			add(b, w, sidecarRights(b, w))
		}
	}
	return once(append(all, sharedLock(Distinct(starting))...))
}

// judge returns the findings that concern one deployment alone.
func (d *Deployment) judge(sourceRules []rules.Rule, opts rules.Options) []rules.Finding {
	// A program that refuses its arguments has no other fault to show yet.
	if refused := undefinedArg(d); len(refused) > 0 || !d.Complete || mistyped(d) {
		return refused
	}
	findings := slices.Concat(electionOff(d), leaseRBAC(d), readiness(d), deployedValues(d, sourceRules, opts))
	for _, rule := range sourceRules {
		if rule.Name == "replicaconditional" {
			findings = append(findings, replicaConditional(d, rule.Severity)...)
		}
	}
	return findings
}

// UnjudgedRights returns the deployments that may elect, and are not seen to have or to lack the rights for that.
func UnjudgedRights(deployments []*Deployment) (problems []manifest.Problem) {
	judged := map[manifest.Position]bool{} // another overlay of the same base may bring the roles
	for _, d := range Distinct(deployments) {
		if reason := unjudgedRights(d); reason == "" || d.Bundle.IsSpare {
			judged[d.Container.Name.Pos] = true
		} else {
			problems = append(problems, manifest.Problem{Pos: d.Container.Name.Pos, Cause: reason})
		}
	}
	return slices.DeleteFunc(problems, func(p manifest.Problem) bool { return judged[p.Pos] })
}

func deployedValues(d *Deployment, sourceRules []rules.Rule, opts rules.Options) (findings []rules.Finding) {
	for _, site := range d.Sites {
		if !d.Elects(site) {
			continue
		}
		launch := d.launchOf(site)
		for _, rule := range sourceRules {
			if rule.JudgeDeployed == nil {
				continue
			}
			if fault, found := rule.JudgeDeployed(site, launch, opts); found {
				findings = append(findings, NewFinding(rule.Name, rule.Severity, "as deployed, "+fault.Message, d.placeOf(site, fault), site))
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
