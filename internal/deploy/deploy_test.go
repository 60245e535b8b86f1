package deploy

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/recipe"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/symbolic"
)

// operator returns a program in a folder of /shop, with --leader-elect and --name.
func operator(t *testing.T, folder string) *Program {
	t.Helper()
	main := &election.Entry{IsMain: true, Graph: &symbolic.Graph{Flags: []*symbolic.Flag{
		{ID: 1, Name: "leader-elect", Type: knowledge.BoolFlag},
		{ID: 2, Name: "name", Type: knowledge.StringFlag},
	}}}
	main.Graph.Add(symbolic.Term{})
	main.CommandLine.Flags = main.Graph.Flags
	pkg := sourcetest.Package(t, "-- "+folder+"/main.go --\npackage main\n", folder)
	return NewProgram(pkg, &election.Model{Main: main, Sites: []*election.Site{{Entry: main}}})
}

func container(image, command string) *manifest.Container {
	c := &manifest.Container{Image: manifest.Text{Value: image}}
	for word := range strings.FieldsSeq(command) {
		c.Command = append(c.Command, manifest.Text{Value: word})
	}
	return c
}

// deployed returns a container as a deployment of a program.
func deployed(w *manifest.Workload, c *manifest.Container, p *Program) *Deployment {
	return newDeployment(&manifest.Bundle{}, w, c, candidate{launch{Process: recipe.Start(nil, asGiven(&manifest.Bundle{}, w, c))}, p})
}

func TestArgumentsBecomeInputs(t *testing.T) {
	for command, want := range map[string]map[int]string{
		"/shop --leader-elect --name a":   {1: "true", 2: "a"},
		"/shop --name=a --name=$(TEAM)":   {2: "blue"},
		"/shop --name=$(UNSET)":           {2: symbolic.HiddenArg},
		"/shop --name $(UNSET)":           {2: symbolic.HiddenArg},
		"/shop --leader-elect false":      {1: "true"},
		"/shop --other -- --leader-elect": {},
	} {
		c := container("shop", command)
		c.Env = []manifest.EnvVar{{Name: "TEAM", Value: manifest.Text{Value: "blue"}}}
		if got := deployed(&manifest.Workload{}, c, operator(t, "cmd/shop")).Inputs.Args; !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", command, got, want)
		}
	}
}

func TestUnshipped(t *testing.T) {
	unshipped := Unshipped([]*Program{operator(t, "tools/pruner")})
	for path, want := range map[string]bool{
		"/shop/config": false, "/shop/hack": true, "/shop/tools": false, "/shop/bundle/v0.3.1": true, "/shop/shop-1.2.yaml": true,
	} {
		if got := unshipped(filepath.FromSlash(path)); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
}
