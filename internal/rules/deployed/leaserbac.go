package deployed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/election"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/rules"
)

// A lock is the object that a deployment elects on. An empty namespace is the workload's own.
type lock struct {
	name, namespace string
	namespaceKnown  bool
}

func lockOf(d *deploy.Deployment, site *election.Site) lock {
	name, _ := d.Value(site, election.ID)
	namespace, known := d.Value(site, election.Namespace)
	return lock{site.LockName(name.Text()), namespace.Text(), known}
}

func leaseRBAC(d *deploy.Deployment) (findings []Finding) {
	// With a kubeconfig, it is not the service account that asks.
	if slices.ContainsFunc(d.Args, func(arg deploy.Arg) bool { return strings.Contains(strings.ToLower(arg.Name), "kubeconfig") }) ||
		slices.ContainsFunc(d.Container.Env, func(env manifest.EnvVar) bool { return strings.Contains(strings.ToLower(env.Name), "kubeconfig") }) {
		return nil
	}
	for _, site := range d.Sites {
		// A manager's default lock type depends on its version.
		if site.API == election.Become || !d.Elects(site) || site.API == election.Manager && site.Unset(election.Lock) && site.Versions.ControllerRuntime == "" {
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
				findings = append(findings, Finding{"leaserbac", rules.Error, denialMessage(d, l, resource, denial), denial.Pos, site})
			}
		}
	}
	return findings
}

func denialMessage(d *deploy.Deployment, l lock, resource knowledge.Resource, denial manifest.Denial) string {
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
