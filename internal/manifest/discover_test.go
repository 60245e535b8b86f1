package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const serviceVersion = `apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: demo.v1, namespace: placeholder}
spec:
  install:
    spec:
      deployments:
      - name: operator
        spec:
          template:
            spec:
              serviceAccountName: runner
              containers: [{name: manager, image: "operator:1"}]
      permissions:
      - serviceAccountName: runner
        rules:
        - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get]}
      clusterPermissions:
      - serviceAccountName: runner
        rules:
        - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
`

func TestDiscover(t *testing.T) {
	base := files{"base/kustomization.yaml": "resources: [app.yaml]", "base/app.yaml": deployment}
	other := strings.ReplaceAll(deployment, "name: operator", "name: other")
	tests := []struct {
		name      string
		files     files
		bundles   []string
		templates int
		warning   string
	}{
		{name: "scaffold", files: scaffold(leaseRule), bundles: []string{"config/default/kustomization.yaml: demo-operator"}},
		{
			name:    "scaffold under an overlay",
			files:   scaffold(leaseRule).with(files{"e2e/kustomization.yaml": "resources: [../config/default]"}),
			bundles: []string{"config/default/kustomization.yaml: demo-operator", "e2e/kustomization.yaml: demo-operator"},
		},
		{name: "orphan scaffold base", files: scaffold(leaseRule).with(files{"config/default/kustomization.yaml": "resources: [../crd]"})},
		{
			name:    "overlays but not their base",
			files:   base.with(files{"a/kustomization.yaml": "resources: [../base]", "b/Kustomization": "bases: [../base]"}),
			bundles: []string{"a/kustomization.yaml: operator", "b/Kustomization: operator"},
		},
		{name: "component", files: base.with(files{"base/kustomization.yaml": "kind: Component\nresources: [app.yaml]"})},
		{
			name:    "file used from another directory",
			files:   files{"k/kustomization.yaml": "resources: [../deploy/app.yaml]", "deploy/app.yaml": deployment},
			bundles: []string{"k/kustomization.yaml: operator"},
		},
		{name: "spare file beside a kustomization", files: base.with(files{"base/spare.yaml": other}), bundles: []string{"base/kustomization.yaml: operator"}},
		{name: "fragments", files: files{"p/a.yaml": mergePatch("image: x"), "p/b.yaml": strings.Replace(deployment, "image:", "workingDir:", 1)}},
		{name: "one directory", files: files{"d/a.yaml": deployment, "d/b.yml": other}, bundles: []string{"d: operator other"}},
		{
			name:    "variants",
			files:   files{"d/a.yaml": deployment, "d/b.yaml": deployment, "d/c.yaml": other},
			bundles: []string{"d: other", "d/a.yaml: operator", "d/b.yaml: operator"},
		},
		{name: "service version", files: files{"bundle/csv.yaml": serviceVersion}, bundles: []string{"bundle/csv.yaml: operator"}},
		{name: "skipped directories", files: files{
			"vendor/a.yaml": deployment, "x/testdata/a.yaml": deployment, "node_modules/a.yaml": deployment, ".git/a.yaml": deployment, "_old/a.yaml": deployment,
		}},
		{name: "templates", templates: 2, bundles: []string{"chart: operator"}, files: files{
			"chart/Chart.yaml":           "name: demo",
			"chart/templates/sub/a.yaml": deployment,
			"assets/a.yaml":              "{{- if .On }}\n" + deployment + "{{- end }}\n",
			"assets/b.yaml":              strings.Replace(deployment, "replicas: 2", "replicas: {{ .Count }}", 1),
		}},
		{
			name:    "braces in a string",
			files:   files{"d/a.yaml": deployment + "---\nkind: ConfigMap\ndata:\n  alert: |\n    {{ $labels.pod }}\n"},
			bundles: []string{"d: operator"},
		},
		{name: "anchor in a schema", files: files{"d/a.yaml": definition + "---\n" + deployment + "note: *text\n"}, bundles: []string{"d: operator"}},
		{name: "unrelated YAML", files: files{"ci.yaml": "Deployment: [", "list.yaml": "- Role", "flow.yaml": "apiVersion: x/v1\nkind: Deployment\n"}},
		{name: "broken kustomization without workloads", files: files{"k/kustomization.yaml": "resources: [crd.yaml, crd.yaml]", "k/crd.yaml": definition}},
		{name: "broken manifest", files: files{"a.yaml": deployment + "  - ]"}, warning: "invalid YAML"},
		{name: "broken manifest with braces in a string", files: files{"a.yaml": deployment + "note: '{{ .x }}'\n\tb: c"}, warning: "invalid YAML"},
		{name: "no separator", files: files{"a.yaml": deployment + definition}, warning: "no --- before it"},
		{name: "broken definition beside a workload", files: files{"d/a.yaml": definition + "  - ]\n---\n" + deployment}, bundles: []string{"d: operator"}},
		{name: "broken sample", files: files{"a.yaml": "apiVersion: x/v1\nkind: Scaler\ntarget:\n  kind: Deployment\n  - ]"}},
		{name: "large file of other data", files: files{"a.json": strings.Repeat(" ", maxFileBytes) + "{}"}},
		{name: "missing definitions and samples", files: files{
			"crd/kustomization.yaml": "resources: [bases/gone.yaml]", "samples/kustomization.yaml": "resources: [", "k/kustomization.yaml": "resources: [a-crds.yaml]",
		}},
		{name: "template that elects", files: files{"a.yaml": deployment + "{{ if .X }}\n  - a\n{{ else }}\nb\n{{ end }}"}, templates: 1, warning: "template outside a chart"},
		{name: "only a remote resource", files: files{"kustomization.yaml": "resources: [https://host.invalid/a.yaml]"}},
		{name: "patched remote workload", warning: "is remote", files: files{
			"base/kustomization.yaml": "resources: [https://host.invalid/a.yaml]",
			"top/kustomization.yaml":  "resources: [../base]\npatches: [{path: p.yaml}]", "top/p.yaml": mergePatch("args: []"),
		}},
		{name: "separator joined to the next line", bundles: []string{"c: operator other"}, files: files{
			"c/Chart.yaml": "name: c", "c/templates/a.yaml": "---\n{{- if true -}}\n" + deployment + "---\n{{- end -}}\n# note\n" + other,
		}},
		{name: "misspelt resources", files: base.with(files{"base/kustomization.yaml": "resource: [app.yaml]"}), warning: `unknown kustomization field "resource"`},
		{name: "missing resource", files: files{"kustomization.yaml": "resources: [gone.yaml]"}, warning: "cannot read gone.yaml"},
		{name: "unknown field", files: base.with(files{"base/kustomization.yaml": "resources: [app.yaml]\nprefix: x"}), warning: `unknown kustomization field "prefix"`},
		{name: "kustomize error", files: base.with(files{"base/kustomization.yaml": "resources: [app.yaml, app.yaml]"}), warning: "already registered"},
		{name: "kustomize panic", files: base.with(files{"base/kustomization.yaml": "resources: [app.yaml]\nreplacements: [{source: {kind: Deployment}, targets: [null]}]"}), warning: "kustomize failed"},
		{name: "cycle", files: files{"a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "resources: [../a]"}, warning: "cycle"},
		{
			name:    "one warning for two overlays",
			files:   files{"base/kustomization.yaml": "resources: [gone]", "a/kustomization.yaml": "resources: [../base]", "b/kustomization.yaml": "resources: [../base]"},
			warning: "cannot read gone",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := discover(t, test.files)
			equal(t, "bundles", got.bundles(), test.bundles)
			equal(t, "templates", got.Templates, test.templates)
			if test.warning == "" {
				equal(t, "warnings", got.Warnings, nil)
			} else {
				oneProblem(t, got.Warnings, test.warning)
			}
		})
	}
}

func TestDiscoverCountsFiles(t *testing.T) {
	equal(t, "files", discover(t, scaffold(leaseRule)).Files, 3)
}

func TestDiscoverSkips(t *testing.T) {
	root := files{"a/app.yaml": deployment, "b/app.yaml": deployment, "c/app.yaml": deployment}.write(t)
	skip := func(path string) bool {
		return path == filepath.Join(root, "a") || path == filepath.Join(root, "b", "app.yaml")
	}
	equal(t, "bundles", found{Discover(root, Options{Skip: skip}), root}.bundles(), []string{"c: operator"})
}

func TestDiscoverLinks(t *testing.T) {
	root := files{
		"base/kustomization.yaml":    "resources: [app.yaml]",
		"base/app.yaml":              deployment,
		"overlay/kustomization.yaml": "resources: [link]",
		"loop/kustomization.yaml":    "resources: [up/loop, back/loop]",
	}.write(t)
	for link, target := range map[string]string{"overlay/link": "../base", "loop/up": "..", "loop/back": "..", "dangling.yaml": "gone"} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	got := found{Discover(root, Options{}), root}
	_, w := got.only(t)
	equal(t, "position", got.at(w.Pos), "base/app.yaml: operator")
	oneProblem(t, got.Warnings, "cycle")
}

func BenchmarkDiscover(b *testing.B) {
	schema := strings.Repeat("          field: {type: string, description: Some words about it.}\n", 10_000)
	large := strings.Replace(definition, "properties:\n", "properties:\n"+schema, 1)
	root := scaffold(leaseRule).with(files{"config/crd/bases/widgets.yaml": large, "dist/install.yaml": large + "---\n" + deployment}).write(b)
	b.ReportAllocs()
	for b.Loop() {
		if got := Discover(root, Options{}); len(got.Bundles) != 2 {
			b.Fatalf("got %d bundles and warnings %v", len(got.Bundles), got.Warnings)
		}
	}
}
