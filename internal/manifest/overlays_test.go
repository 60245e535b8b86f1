package manifest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lelint/lelint/internal/helm"
)

const service = "apiVersion: v1\nkind: Service\nmetadata: {name: hook}\n"

func TestABuildDoesWithoutAResource(t *testing.T) {
	const remote = "https://host.invalid/install.yaml"
	lostPatch := strings.Replace(mergePatch("image: x"), "name: operator", "name: theirs", 1)
	tests := map[string]struct {
		settings string
		files    files
		warning  string
		mayGrant bool
	}{
		"remote":             {"bases: [" + remote + "]", nil, "is remote", true},
		"remote definitions": {"bases: [https://host.invalid/crds.yaml]", nil, "is remote", false},
		"missing":            {"bases: [gone.yaml]", nil, "cannot read gone.yaml", true},
		"broken role":        {"bases: [r.yaml]", files{"top/r.yaml": roleYAML("Role", "r", "- [")}, "invalid YAML", true},
		"broken workload":    {"bases: [w.yaml]", files{"top/w.yaml": deployment + "- ["}, "invalid YAML", false},
		"broken folder":      {"bases: [../b]", files{"b/kustomization.yaml": "helmCharts: [{name: x}]"}, "not inflated", true},
		"a Secret's file":    {"secretGenerator: [{name: s, envs: [local.env]}]", nil, "cannot read local.env", false},
		"the source of an annotation": {
			"bases: [" + remote + "]\nreplacements: [{source: {kind: Certificate, name: theirs}, targets: [{select: {version: v1}, fieldPaths: [metadata.annotations.ca]}]}]", nil, "is remote", true,
		},
		"patched and scaled": {
			"bases: [" + remote + "]\npatches: [{path: p.yaml}]\nreplicas: [{name: theirs, count: 3}]", files{"top/p.yaml": lostPatch}, "is remote", true,
		},
		"patched by its component": {
			"components: [../c]", files{"c/kustomization.yaml": "kind: Component\nresources: [" + remote + "]\npatches: [{path: p.yaml}]", "c/p.yaml": lostPatch}, "is remote", true,
		},
		"missing definitions": {"bases: [../crd]", files{"crd/kustomization.yaml": "resources: [bases/gone.yaml]\npatches: [{path: gone.yaml}]"}, "", false},
		"broken service":      {"bases: [s.yaml]", files{"top/s.yaml": service + "- ["}, "", false},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := discover(t, overlay("nameSuffix: -y\n"+test.settings, test.files))
			b, w := got.only(t)
			equal(t, "name", w.Name, "x-operator-y")
			equal(t, "rights are in doubt", b.access.partial, test.mayGrant)
			if test.warning == "" {
				equal(t, "warnings", got.Warnings, nil)
			} else {
				oneProblem(t, got.Warnings, test.warning)
			}
		})
	}
}

func TestABrokenOverlayLeavesItsBaseChecked(t *testing.T) {
	const broken = "configMapGenerator: [{name: c, envs: [local.env]}]\n"
	tests := map[string]struct {
		settings string
		files    files
		unknown  string
	}{
		"that changes nothing": {broken, nil, ""},
		"that sets arguments":  {broken + jsonPatch("{op: add, path: ~/args/-, value: --x}"), nil, "arguments "},
		"that scales":          {broken + "replicas: [{name: operator, count: 1}]", nil, "replicas "},
		"that grants":          {broken + "bases: [r.yaml]", files{"top/r.yaml": boundRole("r", leaseRule)}, "rights "},
		"by its component":     {broken + "components: [../c]", files{"c/kustomization.yaml": "kind: Component\npatches: [{path: p.yaml}]", "c/p.yaml": mergePatch("args: []")}, "arguments "},
		"with a lost patch":    {"patches: [{path: gone.yaml}]", nil, "arguments replicas rights "},
		"under another":        {broken, files{"above/kustomization.yaml": "resources: [../top]"}, ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got := discover(t, overlay(test.settings, test.files))
			b, w := got.only(t)
			equal(t, "source", got.rel(b.Source), "base/kustomization.yaml")
			oneProblem(t, got.Warnings, "cannot read")
			unknown := ""
			if slices.ContainsFunc(w.Containers[0].Args, func(arg Text) bool { return arg.Value == helm.Unknown }) {
				unknown += "arguments "
			}
			if !w.ReplicasKnown {
				unknown += "replicas "
			}
			if b.access.partial {
				unknown += "rights "
			}
			equal(t, "unknown", unknown, test.unknown)
		})
	}
	got := discover(t, overlay(broken, files{"good/kustomization.yaml": "resources: [../base]"}))
	equal(t, "with an overlay that builds", got.bundles(), []string{"good/kustomization.yaml: x-operator"})
}

func TestJSONPatchesComeBetweenNamesAndReplicas(t *testing.T) {
	got := discover(t, overlay(`nameSuffix: -y
replicas: [{name: operator, count: 1}]
images: [{name: patched, newTag: "2"}]
replacements:
- source: {kind: Deployment, fieldPath: spec.template.spec.containers.0.image}
  targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]
patchesJson6902:
- target: {kind: Deployment, name: x-operator-y}
  patch: '[{op: replace, path: /spec/replicas, value: 3}, {op: replace, path: /spec/template/spec/containers/0/image, value: patched}]'
`, nil))
	_, w := got.only(t)
	c := w.Containers[0]
	equal(t, "workload", fmt.Sprint(w.Name, " ", w.Replicas, " ", c.Image.Value, " ", c.Env[0].Value.Value), "x-operator-y 1 patched:2 patched:2")
	equal(t, "ReplicasPos", got.at(w.ReplicasPos), "top/kustomization.yaml: 1}]")
}

func TestAValueFromAnotherKindReachesAWorkload(t *testing.T) {
	got := discover(t, overlay("bases: [s.yaml]\nnameSuffix: -y\nreplacements: [{path: r.yaml}]", files{
		"top/s.yaml": service,
		"top/r.yaml": "{source: {kind: Service}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.env.0.value]}]}",
	}))
	_, w := got.only(t)
	equal(t, "value", w.Containers[0].Env[0].Value.Value, "hook-y")
}

func TestATemplateIsListedIfItRunsAProgram(t *testing.T) {
	root := files{"a.yaml": strings.Replace(deployment, "replicas: 2", "replicas: {{ .Count }}", 1)}.write(t)
	for _, runs := range []bool{false, true} {
		got := Discover(root, Options{Runs: func(b *Bundle) (surely, maybe bool) { return false, runs && b.Workloads[0].Name == "operator" }})
		equal(t, "is listed", len(got.Warnings) == 1, runs)
	}
}

func TestAChartThatIsNotJudgedGetsNoVariants(t *testing.T) {
	chart := fstest.MapFS{
		"Chart.yaml":       {Data: []byte("name: c")},
		"values.yaml":      {Data: []byte("leaderElect: false")},
		"templates/a.yaml": {Data: []byte("# leader-elect={{ .Values.leaderElect }}\n" + deployment)},
	}
	root := t.TempDir()
	if err := os.CopyFS(root, chart); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		surely, maybe bool
		bundles       int
	}{{true, true, 2}, {false, true, 1}, {false, false, 2}} {
		got := Discover(root, Options{Runs: func(*Bundle) (surely, maybe bool) { return c.surely, c.maybe }})
		if len(got.Bundles) != c.bundles {
			t.Errorf("surely %t, maybe %t: got %d bundles, want %d", c.surely, c.maybe, len(got.Bundles), c.bundles)
		}
	}
}
