package manifest

import (
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func overlay(settings string, more files) files {
	return files{
		"base/kustomization.yaml": "namePrefix: x-\nresources: [app.yaml]\n",
		"base/app.yaml":           deployment,
		"top/kustomization.yaml":  "resources: [../base]\n" + settings,
	}.with(more)
}

func jsonPatch(operations ...string) string {
	text := "patches:\n- target: {kind: Deployment}\n  patch: |-\n"
	for _, op := range operations {
		text += "    - " + strings.ReplaceAll(op, "~", "/spec/template/spec/containers/0") + "\n"
	}
	return text
}

func TestArgumentPositions(t *testing.T) {
	const elect, verbose, baseKey = "base/app.yaml: --leader-elect", "base/app.yaml: --v=1", "base/app.yaml: args:"
	const here = "top/kustomization.yaml: "
	patchFile := files{"top/p.yaml": mergePatch("args: [--leader-elect]")}
	patched, patchKey := []string{"top/p.yaml: --leader-elect]"}, "top/p.yaml: args: [--leader-elect]"
	appendFile := files{"top/p.json": `[{"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": "--x"}]`}
	appended := []string{elect, verbose, `top/p.json: "--x"}]`}
	tests := []struct {
		name, settings string
		files          files
		args           []string
		key            string
	}{
		{"base", "", nil, []string{elect, verbose}, baseKey},
		{"merge patch", "patches: [{path: p.yaml}]", patchFile, patched, patchKey},
		{"patchesStrategicMerge", "patchesStrategicMerge: [p.yaml]", patchFile, patched, patchKey},
		{"patches as paths", "patches: [p.yaml]", patchFile, patched, patchKey},
		{"patch of another field", "patches: [{path: p.yaml}]", files{"top/p.yaml": mergePatch("image: y")}, []string{elect, verbose}, baseKey},
		{"component", "components: [../c]", patchFile.with(files{"c/kustomization.yaml": "kind: Component\npatches: [{path: ../top/p.yaml}]"}), patched, patchKey},
		{"patchesJson6902 by prefixed name", "nameSuffix: -y\npatchesJson6902: [{path: p.json, target: {kind: Deployment, name: x-operator-y}}]", appendFile, appended, baseKey},
		{
			"transformer", "transformers: [t.yaml]",
			appendFile.with(files{"top/t.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: p.json, target: {kind: Deployment}}"}),
			appended, baseKey,
		},
		{"same value twice", jsonPatch("{op: add, path: ~/args/0, value: --v=1}"), nil, []string{here + "--v=1}", elect, verbose}, baseKey},
		{"replace", jsonPatch("{op: test, path: ~/args, value: [--leader-elect, --v=1]}", "{op: replace, path: ~/args/1, value: --x}"), nil, []string{elect, here + "--x}"}, baseKey},
		{"remove", jsonPatch("{op: test, path: ~/args/0, value: --leader-elect}", "{op: remove, path: ~/args/0}"), nil, []string{verbose}, baseKey},
		{"move", jsonPatch("{op: move, from: ~/args/1, path: ~/args/0}"), nil, []string{verbose, elect}, baseKey},
		{"whole list", jsonPatch("{op: replace, path: ~/args, value: [--x]}"), nil, []string{here + "--x]}"}, here + "value: [--x]}"},
		{"whole container", jsonPatch("{op: replace, path: ~, value: {name: m, args: [--x]}}"), nil, []string{here + "--x]}}"}, here + "args: [--x]}}"},
		{"no list", jsonPatch("{op: remove, path: ~/args}"), nil, nil, "base/app.yaml: manager"},
		{
			"patch into a schema", "patches: [{path: p.yaml, target: {kind: CustomResourceDefinition}}]",
			files{
				"base/app.yaml": deployment + "---\n" + definition,
				"top/p.yaml":    "[{op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec}]",
			},
			[]string{elect, verbose}, baseKey,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := discover(t, overlay(test.settings, test.files))
			_, w := got.only(t)
			var args []string
			for _, arg := range w.Containers[0].Args {
				args = append(args, got.at(arg.Pos))
				if !strings.Contains(got.at(arg.Pos), arg.Value) {
					t.Errorf("%s is not at %s", arg.Value, got.at(arg.Pos))
				}
			}
			equal(t, "arguments", args, test.args)
			equal(t, "ArgsPos", got.at(w.Containers[0].ArgsPos), test.key)
			equal(t, "Pos", got.at(w.Pos), "base/app.yaml: operator")
		})
	}
}

func TestReplicaAndEnvPositions(t *testing.T) {
	tests := []struct {
		name, settings, replicas, env string
		count                         int
	}{
		{"base", "", "base/app.yaml: 2", "base/app.yaml: base", 2},
		{"replicas field", "replicas: [{name: operator, count: 3}]", "top/kustomization.yaml: 3}]", "base/app.yaml: base", 3},
		{"merge patch", "patches: [{path: p.yaml}]", "top/p.yaml: 4", "top/p.yaml: patched}]", 4},
		{
			"JSON patch", jsonPatch("{op: replace, path: /spec/replicas, value: 5}", "{op: replace, path: ~/env/0/value, value: x}"),
			"top/kustomization.yaml: 5}", "top/kustomization.yaml: x}", 5,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := discover(t, overlay(test.settings, files{"top/p.yaml": mergePatch("env: [{name: LOCK, value: patched}]") + "  replicas: 4\n"}))
			_, w := got.only(t)
			equal(t, "Replicas", w.Replicas, test.count)
			equal(t, "ReplicasPos", got.at(w.ReplicasPos), test.replicas)
			equal(t, "env", got.at(w.Containers[0].Env[0].Value.Pos), test.env)
		})
	}
}

func TestNothingIsFetchedOrRun(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("got a request for %s", r.URL)
	}))
	defer server.Close()
	builtin := func(fields string) string {
		return `transformers: ['{apiVersion: builtin, metadata: {name: t}, ` + fields + `}']`
	}
	const remote = "is remote"
	for settings, cause := range map[string]string{
		`bases: ["URL"]`:                              remote,
		`Components: ["URL"]`:                         remote,
		`patches: [{PATH: "URL"}]`:                    remote,
		`patchesStrategicMerge: ["URL"]`:              remote,
		`patchesJson6902: [{path: "URL"}]`:            remote,
		`configMapGenerator: [{files: ["key=URL"]}]`:  remote,
		`secretGenerator: [{envs: ["URL?a=b"]}]`:      remote,
		`replacements: [{path: "URL"}]`:               remote,
		`configurations: ["URL"]`:                     remote,
		`crds: ["URL"]`:                               remote,
		`openapi: {path: "URL"}`:                      remote,
		`generators: ["URL"]`:                         remote,
		`validators: ["URL"]`:                         remote,
		`helmCharts: [{name: x, repo: "URL"}]`:        "Helm charts are not inflated",
		`generators: ['{apiVersion: x/v1, kind: G}']`: "plugins are not run",
		`transformers: [../top]`:                      "is a directory",

		builtin(`kind: PatchTransformer, path: "URL"`):                         remote,
		builtin(`kind: ValueAddTransformer, targetFilePath: "URL"`):            remote,
		builtin(`kind: ReplacementTransformer, replacements: [{path: "URL"}]`): remote,
		builtin(`kind: HelmChartInflationGenerator`):                           "Helm charts are not inflated",
	} {
		t.Run(settings, func(t *testing.T) {
			nested := "resources: [app.yaml]\n" + strings.ReplaceAll(settings, "URL", server.URL+"/org/repo")
			got := discover(t, overlay("", files{"base/kustomization.yaml": nested}))
			oneProblem(t, got.Warnings, cause)
		})
	}
}

func TestRefuseRemote(t *testing.T) {
	for reference, remote := range map[string]bool{
		"git@host.invalid:org/repo": true, "GitHub.com/org/repo": true, "git::host.invalid/x": true, "ssh://host.invalid/x": true,
		"file:///repo": true, "HTTP:x": true,
		"../base": false, "app@v1.yaml": false, "./github.com/x": false, `C:\base`: false, "https-proxy.yaml": false,
	} {
		equal(t, reference, refuseRemote(Text{Value: reference}) != nil, remote)
	}
}

func TestKustomizePrintsNothing(t *testing.T) {
	output, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	stderr := os.Stderr
	os.Stderr = output
	log.SetOutput(output)
	got := discover(t, overlay(`bases: []
commonLabels: {a: b}
imageTags: [{name: operator, newTag: "2"}]
patchesStrategicMerge: []
patchesJson6902: []
sortOptions: {order: fifo}
generatorOptions: {disableNameSuffixHash: yes}
configMapGenerator: [{name: settings, envs: [x.env]}]
vars: [{name: UNUSED, objref: {apiVersion: apps/v1, kind: Deployment, name: operator}}]
`, files{"top/x.env": "A=b\n"}))
	os.Stderr = stderr
	log.SetOutput(stderr)
	if err := output.Close(); err != nil {
		t.Fatal(err)
	}
	printed, err := os.ReadFile(output.Name())
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "output", string(printed), "")
	_, w := got.only(t)
	equal(t, "image", w.Containers[0].Image.Value, "operator:2")
}
