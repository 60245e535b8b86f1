package manifest

import (
	"errors"
	"net/http"
	"path/filepath"
	"testing"
)

// checkPositions fails unless all that a rule may report has a place in a source.
func checkPositions(t *testing.T, result *Result) {
	t.Helper()
	var positions []Position
	for _, b := range result.Bundles {
		for _, w := range b.Workloads {
			positions = append(positions, w.Pos, w.ReplicasPos)
			for _, c := range w.Containers {
				positions = append(positions, c.ArgsPos)
				for _, arg := range c.Args {
					positions = append(positions, arg.Pos)
				}
			}
			if denial, denied := b.Denies(w, leaseRequest()); denied {
				positions = append(positions, denial.Pos)
			}
		}
	}
	for _, pos := range positions {
		if result.sources[pos.File] == nil || pos.Line < 1 || pos.Column < 1 {
			t.Errorf("%v is no place in a source", pos)
		}
	}
	for _, problem := range result.Errors {
		if problem.Cause == "" || problem.Pos.File == "" {
			t.Errorf("%v does not say what or where", problem)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{deployment + boundRole("r", eventRule), deploymentJSON, serviceVersion, definition, aliasBomb()} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkPositions(t, readStdin(text).Result)
	})
}

// offline fails the test instead of sending a request.
type offline struct{ t *testing.T }

func (o offline) RoundTrip(r *http.Request) (*http.Response, error) {
	o.t.Errorf("tried to fetch %s", r.URL)
	return nil, errors.ErrUnsupported
}

func FuzzKustomization(f *testing.F) {
	resource := deployment + boundRole("r", eventRule)
	f.Add(jsonPatch("{op: add, path: ~/args/-, value: --x}", "{op: move, from: ~/args, path: ~/command}"), resource)
	f.Add(jsonPatch("{op: move, from: ~/args/0, path: ~/image}"), resource)
	f.Add("patchesStrategicMerge:\n- '{apiVersion: apps/v1, kind: Deployment, metadata: {name: operator, namespace: ops}, spec: {replicas: 1}}'", resource)
	f.Add("namespace: n\ncommonLabels: {a: b}\nreplicas: [{name: operator, count: 3}]", resource)
	f.Add("configMapGenerator: [{name: c, behavior: merge, literals: [a=b]}]", "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {'': .nan}}")
	f.Fuzz(func(t *testing.T, settings, resource string) {
		t.Setenv("PATH", "") // so that git cannot run
		transport := http.DefaultTransport
		http.DefaultTransport = offline{t}
		defer func() { http.DefaultTransport = transport }()
		root := overlay(settings, files{"base/app.yaml": resource}).write(t)
		checkPositions(t, Read([]string{filepath.Join(root, "top")}, nil, Options{Root: root}))
	})
}
