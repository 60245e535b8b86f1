package deployed

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/legacy/flow"
	"github.com/lelint/lelint/internal/rules"
)

func electionOff(d *deploy.Deployment) []Finding {
	w := d.Workload
	able := slices.DeleteFunc(slices.Clone(d.Sites), func(site *election.Site) bool { return !site.CanElect() })
	if len(able) == 0 || w.Kind == "DaemonSet" || w.ReplicasKnown && w.Replicas == 0 || servesWebhooksOnly(d) ||
		slices.ContainsFunc(able, func(site *election.Site) bool { return site.CanBe(election.Enabled, true, d.Inputs) }) {
		return nil
	}
	site := able[0]
	finding := Finding{Rule: "electionoff", Pos: d.Source(site, election.Enabled), Site: site}
	switch {
	case w.ReplicasKnown && w.Replicas > 1:
		finding.Severity = rules.Error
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
	return []Finding{finding}
}

// forDevelopment reports whether the workload is in an overlay for a debugger, where a breakpoint would lose the lease.
func forDevelopment(d *deploy.Deployment) bool {
	_, overlay, _ := strings.Cut(filepath.ToSlash(d.Bundle.Source), "/overlays/")
	return slices.ContainsFunc(flow.Words(strings.ReplaceAll(overlay, "/", " ")), func(word string) bool { return word == "tilt" || word == "debug" || word == "local" })
}

// servesWebhooksOnly goes by names: which controllers a program starts is not in view.
func servesWebhooksOnly(d *deploy.Deployment) bool {
	names := append([]string{d.Workload.Name, d.Workload.Namespace, filepath.Base(filepath.Dir(d.Container.ArgsPos.File)), d.Container.Name.Value, d.Program.Name()}, d.Words...)
	for _, arg := range d.Args {
		if strings.Contains(arg.Name, "only") && arg.Value != "false" {
			names = append(names, arg.Name)
		} else if arg.Flag != nil && !strings.Contains(arg.Value, "/") && !strings.Contains(arg.Name, "webhook") {
			names = append(names, arg.Value)
		}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(name, "webhook") || strings.Contains(name, "admission")
	})
}

func turnOn(site *election.Site) string {
	for _, origin := range site.Settings[election.Enabled].Origins {
		if origin.Kind == flow.FromFlag && !origin.Flag.Deprecated {
			for _, value := range []string{"true", "false"} {
				if site.CanBe(election.Enabled, true, flow.Inputs{Started: true, Args: map[string]string{origin.Name: value}}) {
					return "pass --" + origin.Name + strings.TrimSuffix("="+value, "=true")
				}
			}
		}
		if origin.Kind == flow.FromEnv {
			return "turn it on with " + origin.Name
		}
	}
	return "turn it on"
}
