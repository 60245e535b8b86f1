package deploy

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

func electionOff(d *Deployment) []rules.Finding {
	w := d.Workload
	scaledToZero := w.ReplicasKnown && w.Replicas == 0
	site, remedy := switchedOffSite(d), ""
	if site != nil {
		remedy = howToElect(d, site)
	} else {
		site, remedy = deafSite(d)
	}
	if site == nil || w.Kind == "DaemonSet" || scaledToZero || servesWebhooksOnly(d) || isSharded(d) || d.choseNoElection() {
		return nil
	}
	finding := NewFinding("electionoff", rules.Error, "", d.Source(site, election.Enabled), site)
	switch {
	case w.ReplicasKnown && w.Replicas > 1:
		finding.Message = fmt.Sprintf("%s runs %d replicas with leader election off, so they all reconcile at once; %s", describe(w), w.Replicas, remedy)
	case w.Overlaps && !forDevelopment(d):
		finding.Severity = rules.Warning
		finding.Message = fmt.Sprintf("%s runs with leader election off, so the old and the new pod both reconcile during each rolling update; %s, or use the Recreate strategy", describe(w), remedy)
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

// deafSite returns a manager that has a lock and never elects, though the container passes a flag for that, and what to do.
func deafSite(d *Deployment) (*election.Site, string) {
	if slices.ContainsFunc(d.Program.Sites, func(s *election.Site) bool { return s.CanElect || s.Settings[election.Enabled].Stray }) {
		return nil, ""
	}
	for _, arg := range d.Args {
		if key, named := election.FlagSetting(arg.Name); !named || key != election.Enabled || arg.Value != "true" || arg.Flag == nil || arg.Flag.Deprecated {
			continue
		}
		for _, site := range d.Sites {
			if field := site.Library.Fields[election.Enabled]; field != "" && !site.Dead && site.Unset(election.Enabled) && !site.Unset(election.ID) {
				return site, fmt.Sprintf("--%s never reaches the manager, so give its value to %s", arg.Name, field)
			}
		}
	}
	return nil, ""
}

func howToElect(d *Deployment, site *election.Site) string {
	// The values that turn election on may bring the rights with them.
	if on := d.electingVariant(); on != nil && on.Bundle.Variant.ValuesFile == "" {
		return "make " + on.Bundle.Variant.String() + " the default" + rightsFirst(on, site)
	}
	return turnOn(d, site) + ownLockFirst(d, site) + rightsFirst(d, site)
}

// ownLockFirst warns where the lock may be that of the cluster's own scheduler, for which a second one would wait for ever.
func ownLockFirst(d *Deployment, site *election.Site) string {
	name, known := d.Value(site, election.ID)
	isTaken := known && knowledge.IsControlPlaneLock(name.Text())
	for _, origin := range site.Settings[election.ID].Origins {
		isTaken = isTaken || !known && knowledge.IsControlPlaneLock(origin.Value.Text())
	}
	if isTaken {
		return " with a lock name of its own"
	}
	return ""
}

// rightsFirst warns of the rights that the account lacks: without them, turning election on stops all work.
func rightsFirst(d *Deployment, site *election.Site) string {
	for _, n := range d.needs(site) {
		if n.isDenied {
			return fmt.Sprintf(" once its service account may %s %s", rules.List(n.Verbs), n.what())
		}
	}
	return ""
}

// isSharded reports whether the replicas divide the work among them, going by the names of their flags and variables.
func isSharded(d *Deployment) bool {
	names := []string{d.Workload.Name}
	for _, arg := range d.Args {
		names = append(names, arg.Name)
	}
	for name := range d.Inputs.Env {
		names = append(names, name)
	}
	return d.Workload.Kind == "StatefulSet" && strings.Contains(strings.ToLower(strings.Join(names, " ")), "shard")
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

func turnOn(d *Deployment, site *election.Site) string {
	vague := ""
	for _, origin := range byPrecedence(d, site) {
		if origin.Kind == symbolic.FromFlag && !origin.Flag.Deprecated {
			argument := argumentThatElects(d, site, origin.Flag)
			if rival := d.repeatedBy(argument); rival != "" {
				return fmt.Sprintf("pass %s in place of %s", argument, rival)
			}
			if argument = d.placed(argument); argument != "" {
				return verbFor(d, site, origin.Flag) + argument
			}
			if argument := argumentToRemove(d, site, origin.Flag); argument != "" {
				return "remove " + argument
			}
		}
		if origin.Kind != symbolic.FromEnv || origin.Name == "" {
			continue
		}
		if change := changeThatElects(d, site, origin.Name); change != "" {
			return change
		}
		// Own code may parse it, in a way that is not followed.
		if !origin.Compared && site.CanBe(election.Enabled, true, withVariable(d.Inputs, origin.Name, "true")) {
			vague = cmp.Or(vague, " with "+origin.Name)
		}
	}
	return "turn it on" + vague
}

// byPrecedence returns the origins of the switch. Of several flags for one variable, the one that is
// given last comes first, and then one that nothing else can override.
func byPrecedence(d *Deployment, site *election.Site) []symbolic.Origin {
	rank := func(origin symbolic.Origin) int {
		if origin.Flag == nil {
			return 0
		}
		for _, arg := range slices.Backward(d.Args) {
			if arg.Flag == origin.Flag {
				return 2 + arg.Index
			}
		}
		for _, value := range []string{"true", "false"} {
			inputs := d.Inputs
			inputs.Args = maps.Clone(d.Inputs.Args)
			if inputs.Args[origin.Flag.ID] = value; !site.CanBe(election.Enabled, false, inputs) {
				return 1
			}
		}
		return 0
	}
	origins := slices.Clone(site.Settings[election.Enabled].Origins)
	slices.SortStableFunc(origins, func(a, b symbolic.Origin) int { return rank(b) - rank(a) })
	return origins
}

// argumentToRemove returns the argument for a flag without which election is on, or "". Some libraries have no way to write false.
func argumentToRemove(d *Deployment, site *election.Site, flag *symbolic.Flag) string {
	inputs := d.Inputs
	inputs.Args = maps.Clone(d.Inputs.Args)
	delete(inputs.Args, flag.ID)
	for _, arg := range d.Args {
		if arg.Flag == flag && !site.CanBe(election.Enabled, false, inputs) {
			return d.words[arg.Index].Value
		}
	}
	return ""
}

// argumentThatElects returns an argument for the flag that turns election on, as its library wants it spelt, or "".
func argumentThatElects(d *Deployment, site *election.Site, flag *symbolic.Flag) string {
	values := []string{"true", "false"}
	if implied, isSwitch := flag.Bare(); isSwitch {
		values = slices.Insert(values, 0, implied)
	}
	for _, value := range values {
		inputs := d.Inputs
		inputs.Args = maps.Clone(d.Inputs.Args)
		if inputs.Args[flag.ID] = value; site.CanBe(election.Enabled, true, inputs) {
			return d.spell(flag, value)
		}
	}
	return ""
}

// verbFor returns "pass " if some value of the flag surely turns election on, and "try " if that also depends on something else.
func verbFor(d *Deployment, site *election.Site, flag *symbolic.Flag) string {
	inputs := d.Inputs
	inputs.Args = maps.Clone(d.Inputs.Args)
	for _, value := range []string{"true", "false"} {
		inputs.Args[flag.ID] = value
		if !site.CanBe(election.Enabled, false, inputs) && !d.Program.Main.CommandLine.MayLack(flag) {
			return "pass "
		}
	}
	return "try "
}

// changeThatElects returns what to do to a variable so that election is surely on, or "".
func changeThatElects(d *Deployment, site *election.Site, variable string) string {
	for _, value := range append([]string{"true", "false"}, site.Entry.Graph.TextsComparedWith(variable)...) {
		if !site.CanBe(election.Enabled, false, withVariable(d.Inputs, variable, value)) {
			return "set " + variable + "=" + value
		}
	}
	without := withVariable(d.Inputs, variable, "")
	if delete(without.Env, variable); !site.CanBe(election.Enabled, false, without) {
		return "remove " + variable
	}
	return ""
}

func withVariable(inputs symbolic.Inputs, name, value string) symbolic.Inputs {
	inputs.Env, inputs.Hidden = maps.Clone(inputs.Env), maps.Clone(inputs.Hidden)
	inputs.Env[name], inputs.Hidden[name] = value, false
	return inputs
}
