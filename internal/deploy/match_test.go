package deploy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lelint/lelint/internal/manifest"
)

// A situation is one container in the repository example.com/shop.
type situation struct {
	name string
	// programs are folders. One with "-" in front does not elect.
	programs string
	files    map[string]string
	mappings map[string]string

	container, image, command, args string
	script                          string
	// others are the images of further containers like it.
	others string

	// want is the folder of the match with its arguments, "" for none, or "?" and a part of the reason for not judging it.
	want string
}

func (s situation) outcome(t *testing.T) string {
	t.Helper()
	root := filepath.FromSlash("/shop")
	files := fstest.MapFS{}
	repository := &Repository{Files: files, Root: root, Dir: root}
	for folder := range strings.FieldsSeq(s.programs) {
		folder, isIdle := strings.CutPrefix(folder, "-")
		p := operator(t, folder)
		if isIdle {
			p.Main, p.Sites = nil, nil
		}
		repository.Programs, files[strings.TrimPrefix(folder+"/main.go", "./")] = append(repository.Programs, p), &fstest.MapFile{}
		for image, target := range s.mappings {
			if image, command, _ := strings.Cut(image, " "); target == folder {
				repository.Mappings = append(repository.Mappings, Mapping{image, command, p})
			}
		}
	}
	for name, text := range s.files {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	w := &manifest.Workload{Kind: "Deployment", Name: "app", Pos: manifest.Position{File: filepath.Join(root, "deploy", "app.yaml")}}
	for i, image := range append([]string{s.image}, strings.Fields(s.others)...) {
		c := container(image, s.command)
		c.Args = container("", s.args).Command
		if s.script != "" {
			c.Args = append(c.Args, manifest.Text{Value: s.script})
		}
		c.ArgsPos = manifest.Position{File: w.Pos.File, Line: i + 1}
		c.Name = manifest.Text{Value: cmp.Or(s.container, "main"), Pos: c.ArgsPos}
		w.Containers = append(w.Containers, *c)
	}
	deployments, unjudged := Join([]*manifest.Bundle{{Workloads: []*manifest.Workload{w}}}, repository)
	if i := slices.IndexFunc(unjudged, func(u Unjudged) bool { return u.Pos.Line == 1 }); i >= 0 {
		return "?" + unjudged[i].Reason
	}
	for _, d := range deployments {
		if d.Container == &w.Containers[0] {
			return strings.Join(append([]string{d.Program.Package.Folder}, d.texts()...), " ")
		}
	}
	return ""
}

func checkSituations(t *testing.T, situations []situation) {
	t.Helper()
	for _, s := range situations {
		t.Run(s.name, func(t *testing.T) {
			got := s.outcome(t)
			if part, isDoubt := strings.CutPrefix(s.want, "?"); got != s.want && (!isDoubt || !strings.HasPrefix(got, "?") || !strings.Contains(got, part)) {
				t.Errorf("got %q, want %q", got, s.want)
			}
		})
	}
}

const two = "cmd/till cmd/stock"

func TestMatchByName(t *testing.T) {
	checkSituations(t, []situation{
		{name: "binary", programs: two, image: "example.com/shop:v1", command: "/stock --leader-elect", want: "cmd/stock --leader-elect"},
		{name: "image", programs: two, image: "example.com/till:v1", command: "/manager", want: "cmd/till"},
		{name: "project and folder", programs: two, image: "acme/shop", command: "/bin/shop-till", want: "cmd/till"},
		{name: "project, folder and role", programs: "cmd/manager cmd/till", image: "acme/shop-till-controller", command: "/manager", want: "cmd/till"},
		{name: "the project's folder of images", programs: "cmd/controller -cmd/scheduler", image: "acme.io/shop/controller:1", want: "cmd/controller"},
		{name: "a versioned folder", programs: "cmd/till/v1beta1 cmd/stock", image: "acme/till", want: "cmd/till/v1beta1"},
		{name: "the main image", programs: "cmd/manager -cmd/cli", image: "acme/shop-operator", want: "cmd/manager"},
		{name: "the first argument", programs: two, image: "acme/shop", args: "till --name=a", want: "cmd/till --name=a"},
		{name: "ko", programs: two, image: "ko://example.com/shop/cmd/till", want: "cmd/till"},
		{name: "ko without a scheme", programs: "cmd/till cmd/controller", image: "example.com/shop/cmd/controller", args: "-a -b -c", want: "cmd/controller -a -b -c"},
		{name: "ko with a digest", programs: two, image: "acme/till-0123456789abcdef0123456789abcdef", want: "cmd/till"},
		{name: "ko for another module", programs: "cmd/till", image: "ko://example.com/other/cmd/till"},
		{name: "a program that does not elect", programs: "cmd/till -cmd/stock", image: "acme/shop", command: "/stock --name=a"},
		{name: "another's program", programs: two, image: "redis:7", command: "redis-server --port 1"},
		{name: "another's manager", programs: "cmd/manager cmd/stock", image: "example.org/certs:v1", command: "/manager", others: "acme/shop"},
		{name: "another's webhook", programs: "cmd/webhook cmd/stock", image: "example.org/certs/webhook:v1"},
		{name: "what a program manages", programs: "cmd/redis-operator", image: "redis:7"},
		{name: "a tool in the main image", programs: "cmd/till", image: "acme/shop", command: "kubectl proxy"},
		{name: "a placeholder for the manager", programs: "cmd/till", container: "manager", image: "controller:latest", want: "cmd/till"},
		{name: "a placeholder for anything", programs: "cmd/till", container: "exporter", image: "IMAGE"},
		{name: "an election flag", programs: "cmd/till -cmd/stock", image: "IMAGE", command: "/manager --leader-elect", want: "cmd/till --leader-elect"},
		{name: "nothing decides", programs: two, image: "acme/shop", command: "/manager", want: "?-programs acme/shop=./cmd/till"},
		{name: "the only image", programs: "cmd/till", image: "acme/store", command: "/manager", want: "cmd/till"},
		{name: "one of two images", programs: "cmd/till", image: "acme/store", command: "/manager", others: "acme/mall", want: "?nothing says so"},
		{name: "a sibling of the main image", programs: "cmd/till", image: "acme/shop-press", command: "/manager --leader-elect --name=a", others: "acme/shop"},
	})
}

func TestMatchByRecipe(t *testing.T) {
	builds := func(folder, entrypoint string) string {
		return "FROM golang AS b\nCOPY . .\nRUN go build -o /manager ./" + folder + "\nFROM scratch\nCOPY --from=b /manager /\nENTRYPOINT " + entrypoint
	}
	const plain = `["/manager"]`
	checkSituations(t, []situation{
		{name: "the plain Dockerfile", programs: two, image: "acme/shop", want: "cmd/stock",
			files: map[string]string{"Dockerfile": builds("cmd/stock", plain), "Dockerfile.other": builds("cmd/till", plain)}},
		{name: "a labelled Dockerfile", programs: two, image: "acme/shop-other", want: "cmd/till",
			files: map[string]string{"Dockerfile": builds("cmd/stock", plain), "images/other/Dockerfile": builds("cmd/till", plain)}},
		{name: "a tag in the Makefile", programs: two, image: "acme/checkout:v1", want: "cmd/till",
			files: map[string]string{"Dockerfile": strings.Replace(builds("cmd/$WHAT", plain), "COPY", "ARG WHAT\nCOPY", 1), "Makefile": "i:\n\tdocker build --build-arg WHAT=till -t $(HUB)/checkout:$(TAG) ."}},
		{name: "a binary in the Makefile", programs: two, image: "acme/shop", command: "/checkout", want: "cmd/till",
			files: map[string]string{"Makefile": "b:\n\tgo build -o bin/checkout ./cmd/till"}},
		{name: "the image's arguments", programs: two, image: "acme/shop", args: "--name=a", want: "cmd/till --leader-elect --name=a",
			files: map[string]string{"Dockerfile": builds("cmd/till", `["/manager", "--leader-elect"]`)}},
		{name: "a Dockerfile for debugging", programs: two, image: "acme/till", want: "cmd/till",
			files: map[string]string{"Dockerfile.debug": builds("cmd/till", `["/manager", "--name=debug"]`)}},
		{name: "an image without Go", programs: "cmd/till", image: "acme/shop-docs",
			files: map[string]string{"Dockerfile.docs": "FROM python\nENTRYPOINT [\"python\", \"serve.py\"]"}},
		{name: "an entry script", programs: two, image: "acme/till", args: "--name=a", want: "cmd/till --name=a",
			files: map[string]string{"Dockerfile": "FROM alpine\nCOPY start /\nENTRYPOINT [\"/start\"]", "start": "#!/bin/sh\nexec /till \"$@\""}},
		{name: "an entry script that is not understood", programs: two, image: "acme/till", want: "?entry script may change",
			files: map[string]string{"Dockerfile": "FROM alpine\nENTRYPOINT [\"/start.sh\"]"}},
		{name: "two programs that agree", programs: two, image: "IMAGE", command: "/manager --leader-elect", want: "cmd/stock --leader-elect",
			files: map[string]string{"a/Dockerfile": builds("cmd/stock", plain), "b/Dockerfile": builds("cmd/till", plain)}},
		{name: "two that do not", programs: "cmd/till -cmd/stock", image: "IMAGE", command: "/manager", want: "?whose verdicts differ",
			files: map[string]string{"a/Dockerfile": builds("cmd/stock", plain), "b/Dockerfile": builds("cmd/till", plain)}},
	})
}

func TestMatchBehindAWrapper(t *testing.T) {
	checkSituations(t, []situation{
		{name: "an init process", programs: two, image: "acme/shop", command: "/sbin/tini -s -- /till", args: "--name=a", want: "cmd/till --name=a"},
		{name: "any wrapper with --", programs: two, image: "acme/shop", command: "/await -q -- /till --name=a", want: "cmd/till --name=a"},
		{name: "a shell", programs: two, image: "acme/shop", command: "sh -c", script: "exec /till --name='a b'", want: "cmd/till --name=a b"},
		{name: "arguments from a file", programs: two, image: "acme/shop", command: "sh -c", script: "/till $(cat flags)", want: "?is not known, and may be a flag"},
		{name: "a loop", programs: two, image: "acme/shop", command: "sh -c", script: "while true; do /till; done", want: "?cannot tell what sh runs"},
		{name: "a script of something else", programs: two, image: "acme/shop", command: "sh -c", script: "while true; do date; done"},
		{name: "a script that is not in view", programs: two, image: "acme/shop", command: "/start.sh", want: "?cannot tell what start.sh runs"},
		{name: "another's script", programs: two, image: "redis", command: "/start.sh"},
		{name: "a debugger", programs: two, image: "acme/shop", command: "dlv exec /till", want: "?cannot tell what dlv runs"},
	})
}

func TestMatchByHand(t *testing.T) {
	checkSituations(t, []situation{
		{name: "the whole reference", programs: two, image: "acme.io/x/store:v1", mappings: map[string]string{"acme.io/x/store": "cmd/stock"}, want: "cmd/stock"},
		{name: "its end", programs: two, image: "acme.io/x/till@sha256:00", mappings: map[string]string{"till": "cmd/stock"}, want: "cmd/stock"},
		{name: "not a part of a name", programs: two, image: "acme/restore", mappings: map[string]string{"store": "cmd/stock"}},
		{name: "by command", programs: two, image: "store", command: "/b", mappings: map[string]string{"store": "cmd/stock", "store b": "cmd/till"}, want: "cmd/till"},
		{name: "another program in the image", programs: two, image: "store", command: "/till", mappings: map[string]string{"store": "cmd/stock"}, want: "cmd/till"},
	})
}
