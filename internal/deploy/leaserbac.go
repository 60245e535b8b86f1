package deploy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/helm"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

// A lock is the object that a deployment elects on. An empty name is not known, and an empty namespace is the workload's own.
type lock struct {
	name, namespace string
	namespaceKnown  bool
}

func lockOf(d *Deployment, site *election.Site) lock {
	name, _ := d.Value(site, election.ID)
	namespace, known := d.Value(site, election.Namespace)
	if !site.Library.HasOneLock() {
		return lock{"", namespace.Text(), known}
	}
	return lock{site.Library.LockName(name.Text()), namespace.Text(), known}
}

// A need is a right on a lock that a workload is not seen to have.
type need struct {
	lock
	resource knowledge.Resource
	manifest.Denial
	// isDenied is unset if something out of view may grant it.
	isDenied bool
}

func needOf(b *manifest.Bundle, w *manifest.Workload, l lock, resource knowledge.Resource, verbs []string) (need, bool) {
	denial, denied := b.Denies(w, manifest.Request{
		Group: resource.Group, Resource: resource.Name, Name: l.name, Namespace: l.namespace, AnyNamespace: !l.namespaceKnown, Verbs: verbs,
	})
	return need{l, resource, denial, denied}, len(denial.Verbs) > 0
}

// needs returns the rights that a site lacks, or may lack, if it elects.
func (d *Deployment) needs(site *election.Site) (needs []need) {
	if !site.CanElect {
		return nil
	}
	typeName, known := d.Value(site, election.Lock)
	typ, _ := knowledge.LockTypeNamed(typeName.Text())
	doubt := ""
	if !known || site.Library.DefaultLockUnsure && site.Unset(election.Lock) {
		if typ, _ = knowledge.LockTypeNamed("leases"); !surelyUsesLease(site) {
			doubt = "the kind of its lock is not known"
		}
	} else if typeName.Text() == "" && site.Library.DefaultsLock && surelyUsesLease(site) {
		typ, _ = knowledge.LockTypeNamed("leases")
	}
	if site.OwnCluster || hasKubeconfig(d) {
		doubt = "it may elect as someone else, or in another cluster"
	}
	verbs := knowledge.LockVerbs()
	if site.Library.ForLife {
		verbs = knowledge.LockForLifeVerbs()
	}
	for _, resource := range typ.Resources {
		if n, lacks := needOf(d.Bundle, d.Workload, lockOf(d, site), resource, verbs); lacks {
			if doubt != "" {
				n.isDenied, n.Doubt = false, doubt
			}
			needs = append(needs, n)
		}
	}
	return needs
}

// surelyUsesLease reports whether the lock is one of client-go's, in a version that has a Lease in each of them.
func surelyUsesLease(site *election.Site) bool {
	withoutLease, _ := knowledge.LockTypeNamed("configmaps")
	if !site.Versions.ClientGo.AtLeast(withoutLease.Removed) {
		return false
	}
	if site.Library.Imposes[election.Lock] {
		return site.Library.HasOneLock()
	}
	// Code that is not in view may supply a lock of its own making, and not just a name.
	for _, origin := range site.Settings[election.Lock].Origins {
		if origin.Kind == symbolic.Opaque || origin.Kind == symbolic.FromCaller {
			return false
		}
	}
	return true
}

func leaseRBAC(d *Deployment) (findings []rules.Finding) {
	for _, site := range d.Sites {
		for _, n := range d.needs(site) {
			severity, opening := rules.Warning, ""
			switch optional := d.optionalSwitch(site); {
			case !n.isDenied:
				continue
			case d.Elects(site):
				severity, opening = n.severity(), describe(d.Workload)+" elects"
			case optional != "":
				opening = describe(d.Workload) + " can be told to elect by " + optional
			case n.IsMeant:
				opening = describe(d.Workload) + " has a rule for its lock, so it is meant to elect"
			default:
				continue
			}
			findings = append(findings, NewFinding("leaserbac", severity, opening+n.consequence(d.Workload), n.Pos, site))
		}
	}
	return findings
}

// unjudgedRights says why it is not known whether a deployment that may elect has the rights for that, or "".
func unjudgedRights(d *Deployment) string {
	for _, site := range d.Sites {
		if d.Complete && !site.CanBe(election.Enabled, true, d.Inputs) {
			continue
		}
		for _, n := range d.needs(site) {
			switch {
			case !n.isDenied:
				return fmt.Sprintf("the rights of %s on its lock are not judged, because %s", describe(d.Workload), n.Doubt)
			case !d.Elects(site) && d.optionalSwitch(site) == "" && !n.IsMeant:
				return fmt.Sprintf("%s may not %s %s, and whether it elects is not known: %s", describe(d.Workload), rules.List(n.Verbs), n.what(), d.WhyUnknown(site, election.Enabled))
			}
		}
	}
	return ""
}

// optionalSwitch names the key of a ConfigMap that the manifest offers for turning election on, or "".
func (d *Deployment) optionalSwitch(site *election.Site) string {
	for _, origin := range site.Inputs(election.Enabled) {
		for _, env := range d.Container.Env {
			if origin.Kind == symbolic.FromEnv && env.Name == origin.Name && env.ConfigMap != "" && election.NamesElection(env.Name) {
				return fmt.Sprintf("the key %s of ConfigMap %q", env.Key, env.ConfigMap)
			}
		}
	}
	return ""
}

// hasKubeconfig reports whether the program may act as someone other than its service account.
func hasKubeconfig(d *Deployment) bool {
	var names []string
	for _, arg := range d.Args {
		if arg.Value != "" {
			names = append(names, arg.Name)
		}
	}
	for _, env := range d.Container.Env {
		if value, known := d.Inputs.Env[env.Name]; value != "" || !known {
			names = append(names, env.Name)
		}
	}
	return strings.Contains(strings.ToLower(strings.Join(names, " ")), "kubeconfig")
}

func (n need) severity() rules.Severity {
	if n.IsAggregated {
		return rules.Warning
	}
	return rules.Error
}

func (n need) what() string {
	what := n.resource.Name
	if n.resource.Group != "" {
		what += "." + n.resource.Group
	}
	if n.namespace != "" && n.namespace != helm.Namespace {
		what += fmt.Sprintf(" in namespace %q", n.namespace)
	}
	return what
}

// consequence returns the rest of a message that starts by saying that the workload elects.
func (n need) consequence(w *manifest.Workload) string {
	remedy := fmt.Sprintf("grant that in role %q", n.Role)
	switch {
	case n.Cause == manifest.OtherNamespace:
		remedy = fmt.Sprintf("role %q is bound in another namespace; bind it in the lock's", n.Role)
	case n.Cause == manifest.Unbound:
		remedy = fmt.Sprintf("role %q grants that but is not bound; bind it to the account", n.Role)
	case n.Cause == manifest.MissingRole:
		remedy = fmt.Sprintf("this binding refers to Role %q, which is not installed; correct the name, or add the role", n.Role)
	case n.Cause == manifest.BuiltInRole:
		remedy = fmt.Sprintf("the built-in role %q does not grant that; add a role that does, and bind it", n.Role)
	case n.Cause == manifest.ByName && slices.Equal(n.Verbs, []string{"create"}):
		remedy = "resourceNames cannot narrow create, so grant it in a rule without them"
	case n.Cause == manifest.ByName && slices.Contains(n.Verbs, "create"):
		remedy = fmt.Sprintf("add the lock's name %q to resourceNames, and grant create in a rule without them", n.name)
	case n.Cause == manifest.ByName:
		remedy = fmt.Sprintf("add the lock's name %q to resourceNames", n.name)
	}
	if n.IsAggregated {
		remedy += ", unless a role that is installed apart is aggregated to do so"
	}
	return fmt.Sprintf(", but its service account %q may not %s %s, so it cannot take or keep the lock and its controllers do not run; %s",
		w.ServiceAccount, rules.List(n.Verbs), n.what(), remedy)
}
