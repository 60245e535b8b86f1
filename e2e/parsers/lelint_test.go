package parsers

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// deploymentHead is a manifest up to its first argument. With two replicas, election that is off is a finding.
const deploymentHead = `apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s, namespace: %[1]s-%[2]d}
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: manager
          image: example.com/%[1]s:v1
          command: [/%[1]s]
          args:
`

// A claim is what lelint says of one input.
type claim struct {
	// deployments are by the line of the site. There are none if the container was not matched.
	deployments map[int]harness.Deployment
	findings    []harness.Finding
}

func (c claim) String() string {
	var text code
	for _, line := range slices.Sorted(maps.Keys(c.deployments)) {
		d := c.deployments[line]
		stated := map[string]string{}
		for key, value := range d.Settings {
			if value != nil {
				stated[key] = *value
			}
		}
		text.line("    arguments %s; at line %d, %v", d.Arguments, line, stated)
	}
	for _, f := range c.findings {
		text.line("    %s, argument %d: %s", f.Rule, argumentIndex(f), f.Message)
	}
	return text.String()
}

func (s *specimen) file() string { return "cmd/" + s.name + "/main.go" }

func (s *specimen) manifest(index int) string {
	return fmt.Sprintf("cmd/%s/input%d.yaml", s.name, index)
}

// argumentIndex returns the index of the argument that a finding is at. It is out of range for any other line.
func argumentIndex(f harness.Finding) int { return f.Line - strings.Count(deploymentHead, "\n") - 1 }

// writeModule saves the programs with a Deployment for each input.
func writeModule(t *testing.T, dir string, specimens []*specimen) {
	t.Helper()
	// lelint sees the versions that the programs are built with, but for the stub.
	own, err := os.ReadFile("go.mod")
	if err != nil {
		t.Fatal(err)
	}
	var module code
	module.line("module example.com/operators\n\nrequire %s v0.25.3", controllerRuntime)
	for line := range strings.Lines(string(own)) {
		if !strings.Contains(line, "github.com/lelint/lelint") {
			module.WriteString(line)
		}
	}
	writeFile(t, filepath.Join(dir, "go.mod"), module.String())
	for _, s := range specimens {
		writeFile(t, filepath.Join(dir, s.file()), s.source)
		for i, in := range s.inputs {
			writeFile(t, filepath.Join(dir, s.manifest(i)), fmt.Sprintf(deploymentHead, s.name, i)+in.yaml())
		}
	}
}

func (in input) yaml() string {
	var c code
	for _, arg := range in.args {
		c.line("            - %q", arg)
	}
	c.line("          env:")
	for _, name := range slices.Sorted(maps.Keys(in.env)) {
		c.line("            - {name: %q, value: %q}", name, in.env[name])
	}
	return c.String()
}

// ask runs lelint on the module, and returns its claims by manifest.
func ask(t *testing.T, dir string) map[string]claim {
	t.Helper()
	claims := map[string]claim{}
	for _, site := range harness.Sites(t, dir, "./...") {
		for _, d := range site.Deployments {
			if claims[d.File].deployments == nil {
				claims[d.File] = claim{deployments: map[int]harness.Deployment{}}
			}
			claims[d.File].deployments[site.Line] = d
		}
	}
	for _, f := range harness.Findings(t, dir, "./...") {
		if f.Rule == "electionoff" || f.Rule == "undefinedarg" {
			c := claims[f.File]
			c.findings = append(c.findings, f)
			claims[f.File] = c
		}
	}
	return claims
}
