package deploy

import (
	"fmt"
	"slices"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

// This file has what is said of a container that several programs fit equally well: only what holds for all.

func withRivals(deployments []*Deployment) []*Deployment {
	all := slices.Clone(deployments)
	for _, d := range deployments {
		all = append(all, d.rivals...)
	}
	return all
}

func isSameFault(a, b rules.Finding) bool {
	return a.Rule == b.Rule && a.Pos == b.Pos && a.Severity == b.Severity
}

// agree reports whether the rules on manifests say the same of two programs that a container may run.
func agree(d, other *Deployment) bool {
	return (d.doubt() == "") == (other.doubt() == "") && slices.EqualFunc(d.judge(nil, rules.Options{}), other.judge(nil, rules.Options{}), isSameFault)
}

// agreed returns the findings that hold whichever program the container runs.
func (d *Deployment) agreed(sourceRules []rules.Rule, opts rules.Options) (findings []rules.Finding) {
	var others [][]rules.Finding
	for _, rival := range d.rivals {
		others = append(others, rival.judge(sourceRules, opts))
	}
	for _, finding := range d.judge(sourceRules, opts) {
		isShared, readsAlike := true, true
		for _, ofRival := range others {
			i := slices.IndexFunc(ofRival, func(other rules.Finding) bool { return isSameFault(finding, other) })
			isShared, readsAlike = isShared && i >= 0, readsAlike && i >= 0 && ofRival[i].Message == finding.Message
		}
		if !readsAlike {
			finding.Message += fmt.Sprintf(" (if it runs %s; whatever else it may run has the same fault)", d.Program.Name())
		}
		if isShared {
			findings = append(findings, finding)
		}
	}
	return findings
}

// Runs reports whether the container gets to a site, and with the same settings, whichever program it runs.
func (d *Deployment) Runs(site *election.Site) bool {
	if !slices.Contains(d.Sites, site) {
		return false
	}
	for _, rival := range d.rivals {
		isSame := func(other *election.Site) bool {
			for key := range election.NumKeys {
				value, known := d.Value(site, key)
				if otherValue, otherKnown := rival.Value(other, key); known != otherKnown || known && value != otherValue {
					return false
				}
			}
			return other.Key == site.Key
		}
		if !slices.ContainsFunc(rival.Sites, isSame) {
			return false
		}
	}
	return true
}
