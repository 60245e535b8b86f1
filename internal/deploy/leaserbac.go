package deploy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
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

func leaseRBAC(d *Deployment) (findings []rules.Finding) {
	if hasKubeconfig(d) {
		return nil
	}
	for _, site := range d.Sites {
		lockUnsure := site.Library.DefaultLockUnsure && site.Unset(election.Lock)
		if site.Library.ForLife || lockUnsure || !d.Elects(site) {
			continue
		}
		typeName, _ := d.Value(site, election.Lock)
		typ, _ := knowledge.LockTypeNamed(typeName.Text())
		l := lockOf(d, site)
		for _, resource := range typ.Resources {
			denial, denied := d.Bundle.Denies(d.Workload, manifest.Request{
				Group: resource.Group, Resource: resource.Name, Name: l.name, Namespace: l.namespace, AnyNamespace: !l.namespaceKnown, Verbs: knowledge.LockVerbs(),
			})
			if denied {
				findings = append(findings, NewFinding("leaserbac", rules.Error, denialMessage(d, l, resource, denial), denial.Pos, site))
			}
		}
	}
	return findings
}

// hasKubeconfig reports whether the program may act as someone other than its service account.
func hasKubeconfig(d *Deployment) bool {
	var names []string
	for _, arg := range d.Args {
		names = append(names, arg.Name)
	}
	for _, env := range d.Container.Env {
		names = append(names, env.Name)
	}
	return strings.Contains(strings.ToLower(strings.Join(names, " ")), "kubeconfig")
}

func denialMessage(d *Deployment, l lock, resource knowledge.Resource, denial manifest.Denial) string {
	what := resource.Name
	if resource.Group != "" {
		what += "." + resource.Group
	}
	if l.namespace != "" {
		what += fmt.Sprintf(" in namespace %q", l.namespace)
	}
	remedy := fmt.Sprintf("grant that in role %q", denial.Role)
	switch {
	case denial.OtherNamespace:
		remedy = fmt.Sprintf("role %q is bound in another namespace; bind it in the lock's", denial.Role)
	case denial.ByName && slices.Equal(denial.Verbs, []string{"create"}):
		remedy = "resourceNames cannot narrow create, so grant it in a rule without them"
	case denial.ByName:
		remedy = fmt.Sprintf("add the lock's name %q to resourceNames, and grant create in a rule without them", l.name)
	}
	return fmt.Sprintf("%s elects, but its service account %q may not %s %s, so it cannot take or keep the lock and its controllers do not run; %s",
		describe(d.Workload), d.Workload.ServiceAccount, rules.List(denial.Verbs), what, remedy)
}
