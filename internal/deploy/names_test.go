package deploy

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/recipe"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/symbolic"
)

func TestWhatServesWebhooksOnly(t *testing.T) {
	for _, test := range []struct {
		workload, container, folder, program, args string
		want                                       bool
	}{
		{workload: "shop"},
		{workload: "shop-admission", want: true},
		{container: "webhook", want: true},
		{folder: "webhook", want: true},
		{program: "webhook", want: true},
		{args: "webhook", want: true},
		{args: "--name=webhook", want: true},
		{args: "--webhooks-only", want: true},
		{args: "--webhooks-only=false"},
		{args: "--name=/etc/webhook"},
		{args: "--webhook-service=shop-webhook"},
	} {
		c, p := container("shop", "/shop "+test.args), operator(t, "cmd/shop"+test.program)
		c.Name.Value, c.ArgsPos.File = test.container, filepath.Join("deploy", test.folder, "app.yaml")
		p.Main.Graph.Flags = append(p.Main.Graph.Flags, &symbolic.Flag{ID: 4, Name: "webhook-service"})
		if got := servesWebhooksOnly(deployed(&manifest.Workload{Name: test.workload}, c, p)); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}

func TestOverlaysForDevelopment(t *testing.T) {
	for overlay, want := range map[string]bool{"tilt": true, "local-kind": true, "debug": true, "staging": false} {
		d := &Deployment{Bundle: &manifest.Bundle{Source: "/local/shop/overlays/" + overlay + "/kustomization.yaml"}}
		if got := forDevelopment(d); got != want {
			t.Errorf("%s: got %t", overlay, got)
		}
	}
}

func TestAKubeconfigMayNameAnotherUser(t *testing.T) {
	byVariable := container("shop", "/shop")
	byVariable.Env = []manifest.EnvVar{{Name: "KUBECONFIG", Value: manifest.Text{Value: "/etc/hub"}}}
	for c, want := range map[*manifest.Container]bool{byVariable: true, container("shop", "/shop --kubeconfig=a"): true, container("shop", "/shop --kubeconfig="): false} {
		if got := hasKubeconfig(deployed(&manifest.Workload{}, c, operator(t, "cmd/shop"))); got != want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

func TestFoldersThatAreNotShipped(t *testing.T) {
	for folder := range strings.FieldsSeq("test tests e2e hack tools scripts docs") {
		if !Unshipped(nil)(filepath.Join("shop", folder)) {
			t.Errorf("%s is shipped", folder)
		}
	}
}

func TestFlagsThatLibrariesAddAreNotForeign(t *testing.T) {
	for arg, want := range map[string]int{"-v=2": 0, "--logtostderr": 0, "--zap-devel": 0, "--feature-gates=A=true": 0, "--port=1": 1} {
		if got := overlap(launch{Process: recipe.Process{Args: []recipe.Word{{Text: arg}}}}, operator(t, "cmd/shop")).foreign; got != want {
			t.Errorf("%s: got %d", arg, got)
		}
	}
}

func TestAPlaceholderNamesNoImage(t *testing.T) {
	for reference, want := range map[string]bool{"IMAGE": true, "${IMAGE:-shop}": true, "${REGISTRY}/shop": false, "controller:latest": true} {
		if got := parseImage(reference).unnamed; got != want {
			t.Errorf("%s: got %t", reference, got)
		}
	}
}

func TestUndefinedArgumentsByName(t *testing.T) {
	p := operator(t, "cmd/shop")
	p.Sites, p.Package = nil, sourcetest.Package(t, "package main\nconst handled = \"enable-leader-election\"", ".")
	for arg, want := range map[string]bool{"--leader-elct": true, "--leader-election": true, "--enable-leader-election": false, "--leaderboard": false} {
		if got := len(undefinedArg(deployed(&manifest.Workload{}, container("shop", "/shop "+arg), p))) > 0; got != want {
			t.Errorf("%s: got %t", arg, got)
		}
	}
}
