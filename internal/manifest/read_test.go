package manifest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func readStdin(text string) found {
	return found{Result: Read([]string{"-"}, strings.NewReader(text), Options{})}
}

const deploymentJSON = `{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "operator", "namespace": "ops"},
	"spec": {"replicas": 2, "selector": {}, "template": {"spec": {"serviceAccountName": "runner", "containers": [
		{"name": "manager", "image": "operator:1", "args": ["--leader-elect", "--v=1"]}]}}}}`

func TestSpellingsGiveTheSameWorkload(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(deployment)
	if err != nil {
		t.Fatal(err)
	}
	spellings := map[string]string{
		"plain":            deployment,
		"CRLF":             strings.ReplaceAll(deployment, "\n", "\r\n"),
		"BOM":              "\ufeff" + deployment,
		"UTF-16":           utf16,
		"empty documents":  "---\n---\n# nothing\n---\n" + deployment + "---\n",
		"JSON":             deploymentJSON,
		"JSON escapes":     strings.Replace(deploymentJSON, `"apps/v1",`, `"apps\/v1", "note": ["\ud83d\ude00", null, 1.5e3, true],`, 1),
		"JSON stream":      `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "s"}}` + "\n" + deploymentJSON,
		"joined with BOMs": "\ufeff" + definition + "---\n\ufeff" + deployment,
		"list":             "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(deployment, "\n", "\n  "),
		"anchors": "shared:\n- &first {args: [--leader-elect, --v=1], name: overridden}\n- &second {args: [], image: x}\n" +
			strings.Replace(deployment, "        args:\n        - --leader-elect\n        - --v=1\n", "        <<: [*first, *second]\n", 1),
	}
	for name, text := range spellings {
		t.Run(name, func(t *testing.T) {
			for _, got := range []found{
				readStdin(text),
				discover(t, files{"app.yaml": text}),
				discover(t, files{"app.yaml": text, "kustomization.yaml": "\ufeffresources:\r\n- app.yaml\r\n"}),
			} {
				_, w := got.only(t)
				c := w.Containers[0]
				equal(t, "workload", fmt.Sprintf("%s/%s %d %s %s %s %d", w.Namespace, w.Name, w.Replicas, w.ServiceAccount, c.Name.Value, c.Image.Value, len(c.Args)),
					"ops/operator 2 runner manager operator:1 2")
				_, source, _ := strings.Cut(got.at(c.Args[0].Pos), ": ")
				if !strings.HasPrefix(strings.TrimPrefix(source, `"`), "--leader-elect") || strings.Contains(source, "\r") {
					t.Errorf("the first argument is at %q", source)
				}
			}
		})
	}
}

func TestRollouts(t *testing.T) {
	tests := []struct {
		kind, spec      string
		replicas        int
		known, overlaps bool
	}{
		{"Deployment", "paused: false", 1, true, true},
		{"Deployment", "replicas: 0", 0, true, true},
		{"Deployment", "replicas: ${COUNT}", 1, false, true},
		{"Deployment", "strategy: {type: Recreate}", 1, true, false},
		{"Deployment", "strategy: {rollingUpdate: {maxSurge: 0}}", 1, true, false},
		{"Deployment", "strategy: {rollingUpdate: {maxSurge: 0%}}", 1, true, false},
		{"Deployment", "strategy: {rollingUpdate: {maxUnavailable: 0}}", 1, true, true},
		{"StatefulSet", "replicas: 3", 3, true, false},
	}
	for _, test := range tests {
		_, w := readStdin(strings.NewReplacer("Deployment", test.kind, "replicas: 2", test.spec).Replace(deployment)).only(t)
		equal(t, test.spec, []any{w.Kind, w.Replicas, w.ReplicasKnown, w.Overlaps}, []any{test.kind, test.replicas, test.known, test.overlaps})
	}
}

func TestEnvironment(t *testing.T) {
	_, w := readStdin(deployment + `        - {name: NS, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
        - {name: KEY, valueFrom: {secretKeyRef: {name: s, key: k}}}
        envFrom: [{configMapRef: {name: c}}]
`).only(t)
	equal(t, "Env", w.Containers[0].Env, []EnvVar{
		{Name: "LOCK", Value: Text{Value: "base", Pos: Position{Stdin, 21, 18}}},
		{Name: "NS", Value: Text{Pos: Position{Stdin, 22, 18}}, FieldPath: "metadata.namespace"},
		{Name: "KEY", Value: Text{Pos: Position{Stdin, 23, 18}}, Opaque: true},
	})
	equal(t, "EnvFrom", w.Containers[0].EnvFrom, []EnvSource{{ConfigMap: "c"}})
}

func TestRead(t *testing.T) {
	root := scaffold(leaseRule).with(files{
		"json/app.json":          deploymentJSON,
		"chart/Chart.yaml":       "name: demo",
		"chart/templates/a.yaml": "{{ include 'x' . }}\n" + deployment,
		"broken.yaml":            "a: b\nc: [",
		"empty.yaml":             "",
		"text/notes.txt":         "",
	}).write(t)
	tests := []struct{ path, bundle, cause string }{
		{path: "config/default", bundle: "config/default/kustomization.yaml: demo-operator"},
		{path: "config/manager/kustomization.yaml", bundle: "config/manager/kustomization.yaml: operator"},
		{path: "json", bundle: "json: operator"},
		{path: "json/app.json", bundle: "json/app.json: operator"},
		{path: "config/manifests", bundle: "config/manifests/kustomization.yaml: demo-operator", cause: "cannot read bases/missing.yaml"},
		{path: "chart", cause: "the template fails"},
		{path: "chart/templates/a.yaml", cause: "render it first"},
		{path: "broken.yaml", cause: "invalid YAML"},
		{path: "empty.yaml", cause: "no Kubernetes objects"},
		{path: "text", cause: "no YAML or JSON files"},
		{path: "gone", cause: " file"},
	}
	for _, test := range tests {
		t.Run(test.path, func(t *testing.T) {
			got := found{Read([]string{filepath.Join(root, test.path)}, nil, Options{Root: root}), root}
			equal(t, "bundle", strings.Join(got.bundles(), ","), test.bundle)
			if test.cause == "" {
				equal(t, "errors", got.Errors, nil)
			} else {
				oneProblem(t, got.Errors, test.cause)
			}
		})
	}
}

func TestNamedFilesAreAppliedTogether(t *testing.T) {
	root := files{"rbac.yaml": boundRole("r", eventRule)}.write(t)
	got := found{Read([]string{"-", filepath.Join(root, "rbac.yaml"), "-"}, strings.NewReader(deployment), Options{}), root}
	b, _ := got.only(t)
	equal(t, "denial", describeDenial(got, b, leaseRequest()), "[get create update] r at rbac.yaml: r")
}

func TestNamedPatchIsNotJudged(t *testing.T) {
	got := readStdin(mergePatch("image: x"))
	equal(t, "bundles", got.bundles(), nil)
	oneProblem(t, got.Warnings, "taken for a patch")
}

func TestLine(t *testing.T) {
	got := readStdin("\ufeffkind: A\r\nb: c")
	equal(t, "lines", []string{got.Line(Stdin, 0), got.Line(Stdin, 1), got.Line(Stdin, 2), got.Line(Stdin, 3), got.Line("other", 1)},
		[]string{"", "kind: A", "b: c", "", ""})
}

func TestPipedOutputPointsAtItsTemplates(t *testing.T) {
	template := strings.Replace(deployment, "replicas: 2", "{{- /* scaled */}}\n  replicas: {{ .Values.count }}", 1)
	root := files{"deploy/Chart.yaml": "name: demo", "deploy/templates/a.yaml": template}.write(t)
	for source, want := range map[string]string{"demo/templates/a.yaml": "a.yaml", "other/templates/a.yaml": Stdin} {
		result := Read([]string{"-"}, strings.NewReader("---\n# Source: "+source+"\n"+deployment), Options{Root: root})
		pos := result.Bundles[0].Workloads[0].ReplicasPos
		if line := result.Line(pos.File, pos.Line); filepath.Base(pos.File) != want || !strings.HasSuffix(line[:pos.Column-1], "replicas: ") {
			t.Errorf("%s: got %v, which is %q", source, pos, line)
		}
	}
}

func TestAJoinedSeparatorKeepsPositions(t *testing.T) {
	got := discover(t, files{"c/Chart.yaml": "name: c", "c/templates/a.yaml": service + "---\n{{- /* trims */ -}}\n" + deployment})
	_, w := got.only(t)
	equal(t, "position", got.at(w.Containers[0].Args[1].Pos), "c/templates/a.yaml: --v=1")
}
