package deploy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/manifest"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/symbolic"
)

func workloadIn(file string) *manifest.Workload {
	return &manifest.Workload{Pos: manifest.Position{File: filepath.FromSlash(file)}}
}

func TestAContainerBehindAWrapperIsNotMatched(t *testing.T) {
	programs := []*Program{operator(t, "cmd/till")}
	for wrapper := range strings.FieldsSeq("/bin/sh bash ash /usr/bin/env tini dumb-init /start.sh") {
		if match(workloadIn("/shop/deploy/app.yaml"), container("example.com/till:v1", wrapper+" /till --leader-elect --name=a"), programs, true) != nil {
			t.Errorf("matched behind %s", wrapper)
		}
	}
}

func TestAGenericNameMatchesNoForeignImage(t *testing.T) {
	for name := range strings.FieldsSeq("manager controller operator controller-manager main app server") {
		programs := []*Program{operator(t, "cmd/"+name), operator(t, "cmd/stock")}
		if match(workloadIn("/shop/deploy/app.yaml"), container("example.org/certs:v1", "/"+name), programs, true) != nil {
			t.Errorf("another's /%s is matched", name)
		}
	}
}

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
		if got := servesWebhooksOnly(newDeployment(&manifest.Bundle{}, &manifest.Workload{Name: test.workload}, c, p)); got != test.want {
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
		if got := hasKubeconfig(newDeployment(&manifest.Bundle{}, &manifest.Workload{}, c, operator(t, "cmd/shop"))); got != want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

// withRecipe returns the program in cmd/till of a module on disk that has this one file.
func withRecipe(t *testing.T, file, text string) *Program {
	t.Helper()
	p := operator(t, "cmd/till")
	p.moduleDir = t.TempDir()
	p.dir, file = filepath.Join(p.moduleDir, "cmd", "till"), filepath.Join(p.moduleDir, file)
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAnImageMayAddArguments(t *testing.T) {
	for _, test := range []struct {
		file, entrypoint string
		want             bool
	}{
		{"Dockerfile", "/till", false},
		{"Dockerfile", "/usr/local/bin/entrypoint", true},
		{"Containerfile", "/start.sh", true},
		{"build/Dockerfile", "/till --leader-elect", true},
		{"docker/till.Dockerfile", "/till --leader-elect", true},
	} {
		if got := withRecipe(t, test.file, "ENTRYPOINT "+test.entrypoint).recipes().addsArguments(true); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}

func TestWhatAProgramIsCalled(t *testing.T) {
	for name, p := range map[string]*Program{
		"checkout": withRecipe(t, "Makefile", "\tgo build -o bin/checkout ./cmd/till"),
		"shop":     operator(t, "cmd/manager"),
	} {
		if !p.isCalled(name) {
			t.Errorf("%s is not called %s", p.Package.Path, name)
		}
	}
	if name := operator(t, "till/cmd").Name(); name != "till" {
		t.Errorf("till/cmd is called %s", name)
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
		if got := overlap(container("shop", "/shop "+arg), operator(t, "cmd/shop")).foreign; got != want {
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

func TestAContainerWithNoCommandMustBeCalledManager(t *testing.T) {
	w, programs := workloadIn("/shop/deploy/app.yaml"), []*Program{operator(t, "cmd/till")}
	for name, want := range map[string]bool{"manager": true, "app": false} {
		c := container("controller:latest", "")
		c.Name.Value = name
		if matched, guessed := match(w, c, programs, true) != nil, onlyCandidate(w, c, programs) != nil; matched != want || guessed != want {
			t.Errorf("%s: got %t and %t", name, matched, guessed)
		}
	}
}

func TestAnElectionFlagPicksTheOnlyProgramThatElects(t *testing.T) {
	electing, other := operator(t, "cmd/till"), operator(t, "cmd/stock")
	other.Main = nil
	if match(workloadIn("/shop/deploy/app.yaml"), container("IMAGE", "/manager --leader-elect"), []*Program{electing, other}, true) != electing {
		t.Error("not matched")
	}
}

func TestUndefinedArgumentsByName(t *testing.T) {
	p := operator(t, "cmd/shop")
	p.Sites, p.Package = nil, sourcetest.Package(t, "package main\nconst handled = \"enable-leader-election\"", ".")
	for arg, want := range map[string]bool{"--leader-elct": true, "--leader-election": true, "--enable-leader-election": false, "--leaderboard": false} {
		if got := len(undefinedArg(newDeployment(&manifest.Bundle{}, &manifest.Workload{}, container("shop", "/shop "+arg), p))) > 0; got != want {
			t.Errorf("%s: got %t", arg, got)
		}
	}
}
