package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// files maps paths, with slashes, to content.
type files map[string]string

func (f files) with(more files) files {
	all := files{}
	for _, set := range []files{f, more} {
		for name, content := range set {
			all[name] = content
		}
	}
	return all
}

func (f files) write(t testing.TB) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(parent, "dépôt one")
	for name, content := range f {
		path := filepath.Join(root, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// found is a Result that can describe itself relative to its root.
type found struct {
	*Result
	root string
}

// discover also checks that the shortcuts change nothing.
func discover(t *testing.T, f files) found {
	t.Helper()
	root := f.write(t)
	fast, full := Discover(root, Options{}), Discover(root, Options{Exhaustive: true})
	if !reflect.DeepEqual(fast.Bundles, full.Bundles) {
		t.Error("Exhaustive changes the bundles")
	}
	equal(t, "with Exhaustive", []any{full.Warnings, full.Files, full.Templates}, []any{fast.Warnings, fast.Files, fast.Templates})
	return found{fast, root}
}

func (f found) rel(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, f.root+string(filepath.Separator)))
}

// at returns the file of a position and the source text from there on.
func (f found) at(pos Position) string {
	line := f.Line(pos.File, pos.Line)
	if pos.Column < 1 || pos.Column > len(line) {
		return f.rel(pos.File)
	}
	return f.rel(pos.File) + ": " + line[pos.Column-1:]
}

func (f found) bundles() []string {
	var all []string
	for _, b := range f.Bundles {
		text := f.rel(b.Source) + ":"
		for _, w := range b.Workloads {
			text += " " + w.Name
		}
		all = append(all, text)
	}
	return all
}

func (f found) only(t *testing.T) (*Bundle, *Workload) {
	t.Helper()
	if len(f.Bundles) != 1 || len(f.Bundles[0].Workloads) != 1 {
		t.Fatalf("want one workload, got %q with problems %v %v", f.bundles(), f.Warnings, f.Errors)
	}
	return f.Bundles[0], f.Bundles[0].Workloads[0]
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func oneProblem(t *testing.T, problems []Problem, cause string) {
	t.Helper()
	if len(problems) != 1 || !strings.Contains(problems[0].Cause, cause) {
		t.Errorf("want one problem with %q, got %v", cause, problems)
	}
}

func leaseRequest() Request {
	return Request{Group: "coordination.k8s.io", Resource: "leases", Name: "lock", Verbs: []string{"get", "create", "update"}}
}

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: operator
  namespace: ops
spec:
  replicas: 2
  selector:
    matchLabels: {app: operator}
  template:
    spec:
      serviceAccountName: runner
      containers:
      - name: manager
        image: operator:1
        args:
        - --leader-elect
        - --v=1
        env:
        - name: LOCK
          value: base
`

const (
	leaseRule = "- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}\n"
	eventRule = "- {apiGroups: [''], resources: [events], verbs: [create]}\n"
	runner    = "{kind: ServiceAccount, name: runner, namespace: ops}"
)

func roleYAML(kind, name, rules string) string {
	return fmt.Sprintf("---\napiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata:\n  name: %s\nrules:\n%s", kind, name, rules)
}

// bindingYAML is a ClusterRoleBinding if the namespace is empty.
func bindingYAML(namespace, roleKind, name, subject string) string {
	kind := "ClusterRoleBinding"
	if namespace != "" {
		kind, namespace = "RoleBinding", "\n  namespace: "+namespace
	}
	return fmt.Sprintf("---\napiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata:\n  name: %s-binding%s\n"+
		"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %[2]s}\nsubjects: [%[5]s]\n", kind, name, namespace, roleKind, subject)
}

func boundRole(name, rules string) string {
	return roleYAML("Role", name, rules) + bindingYAML("ops", "Role", name, runner)
}

const definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: &text Runs a Deployment.
        properties:
          spec: {type: object}
    served: true
`

// scaffold has the layout of a kubebuilder project with operator-sdk's additions.
func scaffold(electionRules string) files {
	inSystem := strings.NewReplacer("namespace: ops", "namespace: system").Replace
	return files{
		"config/default/kustomization.yaml": `namespace: demo-system
namePrefix: demo-
resources: [../crd, ../rbac, ../manager]
patches:
- path: metrics_patch.yaml
  target: {kind: Deployment}
`,
		"config/default/metrics_patch.yaml":   "- op: add\n  path: /spec/template/spec/containers/0/args/0\n  value: --metrics=:8443\n",
		"config/default/unused_patch.yaml":    mergePatch("args: [--config=x]"),
		"config/crd/kustomization.yaml":       "resources: [bases/widgets.yaml]\n",
		"config/crd/bases/widgets.yaml":       definition,
		"config/manager/kustomization.yaml":   "resources: [manager.yaml]\n",
		"config/manager/manager.yaml":         inSystem(deployment),
		"config/manifests/kustomization.yaml": "resources: [bases/missing.yaml, ../default]\n",
		"config/rbac/kustomization.yaml":      "resources: [account.yaml, role.yaml, election.yaml]\n",
		"config/rbac/account.yaml":            "{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, namespace: system}}\n",
		"config/rbac/role.yaml":               inSystem(roleYAML("ClusterRole", "manager", eventRule) + bindingYAML("", "ClusterRole", "manager", runner)),
		"config/rbac/election.yaml":           inSystem(boundRole("leader-election", electionRules)),
	}
}

func mergePatch(containerField string) string {
	return `apiVersion: apps/v1
kind: Deployment
metadata: {name: operator, namespace: ops}
spec:
  template:
    spec:
      containers:
      - name: manager
        ` + containerField + "\n"
}
