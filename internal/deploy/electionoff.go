package deploy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func electionOff(d *Deployment) []rules.Finding {
	w := d.Workload
	scaledToZero := w.ReplicasKnown && w.Replicas == 0
	site := switchedOffSite(d)
	if site == nil || w.Kind == "DaemonSet" || scaledToZero || servesWebhooksOnly(d) {
		return nil
	}
	finding := NewFinding("electionoff", rules.Error, "", d.Source(site, election.Enabled), site)
	switch {
	case w.ReplicasKnown && w.Replicas > 1:
		finding.Message = fmt.Sprintf("%s runs %d replicas with leader election off, so they all reconcile at once; %s", describe(w), w.Replicas, turnOn(site))
	case w.Overlaps && !forDevelopment(d):
		finding.Severity = rules.Warning
		finding.Message = fmt.Sprintf("%s runs with leader election off, so the old and the new pod both reconcile during each rolling update; %s, or use the Recreate strategy", describe(w), turnOn(site))
	default:
		return nil
	}
	// The line may be a base's, from which a patch has removed the argument.
	if dir, name := filepath.Split(d.Bundle.Source); strings.HasPrefix(strings.ToLower(name), "kustomization") && filepath.Clean(dir) != filepath.Dir(finding.Pos.File) {
		finding.Message += fmt.Sprintf(" (as the kustomization in %s builds it)", filepath.Base(dir))
	}
	return []rules.Finding{finding}
}

// switchedOffSite returns the first site that could elect, if as deployed none does.
func switchedOffSite(d *Deployment) (first *election.Site) {
	for _, site := range d.Sites {
		if !site.CanElect {
			continue
		}
		if site.CanBe(election.Enabled, true, d.Inputs) {
			return nil
		}
		if first == nil {
			first = site
		}
	}
	return first
}

// forDevelopment reports whether the workload is in an overlay for a debugger, where a breakpoint would lose the lease.
func forDevelopment(d *Deployment) bool {
	_, overlay, _ := strings.Cut(filepath.ToSlash(d.Bundle.Source), "/overlays/")
	words := election.Words(strings.ReplaceAll(overlay, "/", " "))
	return slices.Contains(words, "tilt") || slices.Contains(words, "debug") || slices.Contains(words, "local")
}

// servesWebhooksOnly goes by names: which controllers a program starts is not in view.
func servesWebhooksOnly(d *Deployment) bool {
	names := append([]string{d.Workload.Name, d.Workload.Namespace, filepath.Base(filepath.Dir(d.Container.ArgsPos.File)), d.Container.Name.Value, d.Program.Name()}, d.Words...)
	for _, arg := range d.Args {
		if strings.Contains(arg.Name, "only") && arg.Value != "false" {
			names = append(names, arg.Name)
		} else if arg.Flag != nil && !strings.Contains(arg.Value, "/") && !strings.Contains(arg.Name, "webhook") {
			names = append(names, arg.Value)
		}
	}
	return containsAny(strings.Join(names, " "), "webhook", "admission")
}

func turnOn(site *election.Site) string {
	for _, origin := range site.Settings[election.Enabled].Origins {
		if origin.Kind == symbolic.FromFlag && !origin.Flag.Deprecated {
			for _, value := range []string{"true", "false"} {
				if site.CanBe(election.Enabled, true, symbolic.Inputs{Started: true, Args: map[string]string{origin.Name: value}}) {
					return "pass --" + origin.Name + strings.TrimSuffix("="+value, "=true")
				}
			}
		}
		if origin.Kind == symbolic.FromEnv {
			return "turn it on with " + origin.Name
		}
	}
	return "turn it on"
}
