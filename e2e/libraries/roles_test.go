package libraries

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/lelint/lelint/internal/knowledge"
)

type policyRule struct {
	Resources, Verbs []string
	ResourceNames    []string `yaml:"resourceNames"`
}

// bootstrapRoles returns the rules of the roles that the API server makes, with those that are aggregated into view, edit and admin.
func bootstrapRoles(t *testing.T) map[string][]policyRule {
	t.Helper()
	dir := packageDirs(t, "k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy")[0]
	roles := map[string][]policyRule{}
	for _, file := range []string{"cluster-roles.yaml", "controller-roles.yaml", "namespace-roles.yaml"} {
		var list struct {
			Items []struct {
				Metadata struct{ Name string }
				Rules    []policyRule
			}
		}
		text, err := os.ReadFile(filepath.Join(dir, "testdata", file))
		if err == nil {
			err = yaml.Unmarshal(text, &list)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, role := range list.Items {
			roles[role.Metadata.Name] = role.Rules
		}
	}
	var below []policyRule
	for _, name := range []string{"view", "edit", "admin"} {
		below = slices.Concat(below, roles["system:aggregate-to-"+name])
		roles[name] = below
	}
	return roles
}

func TestBuiltInRoles(t *testing.T) {
	actual := bootstrapRoles(t)
	for name, role := range knowledge.BuiltInRoles() {
		if len(actual[name]) == 0 {
			t.Errorf("there is no role %s", name)
		}
		grants := func(verb, resource, object string) bool {
			has := func(list []string, item string) bool {
				return slices.Contains(list, item) || slices.Contains(list, "*")
			}
			return slices.ContainsFunc(actual[name], func(r policyRule) bool {
				return has(r.Verbs, verb) && has(r.Resources, resource) && (len(r.ResourceNames) == 0 || slices.Contains(r.ResourceNames, object))
			})
		}
		for _, verb := range knowledge.LockVerbs() {
			onAny := slices.Contains(role.Verbs, verb)
			if grants(verb, "leases", "other") != onAny || grants(verb, "leases", role.Name) != (onAny || slices.Contains(role.NamedVerbs, verb)) {
				t.Errorf("%s: the table is wrong on %s of leases", name, verb)
			}
			// For the old locks, the table may grant more: old clusters did.
			listed := role.WritesOthers || role.ReadsOthers && verb == "get"
			if !listed && (grants(verb, "configmaps", "other") || grants(verb, "endpoints", "other")) {
				t.Errorf("%s may %s ConfigMaps or Endpoints", name, verb)
			}
		}
	}
}
