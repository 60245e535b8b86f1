package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// secret is text from outside the repository, which no output may have.
const secret = "NOT_OURS"

const operatorYAML = `apiVersion: apps/v1
kind: Deployment
metadata: {name: op}
spec:
  selector: {}
  template:
    spec:
      containers:
      - {name: op, image: op, command: [/op], args: [--leader-elect, --leader-election-id=a]}
`

// beside writes a repository and some files outside it, and returns the folder of each.
// links maps names in the repository to targets.
func beside(t *testing.T, own, others, links files) (repo, outside string) {
	t.Helper()
	all := files{"repo/go.mod": goMod, "repo/.git": "", "outside/go.mod": goMod}
	for name, text := range own {
		all["repo/"+name] = text
	}
	for name, text := range others {
		all["outside/"+name] = text
	}
	top := all.write(t)
	for name, target := range links {
		link := filepath.Join(top, "repo", filepath.FromSlash(name))
		must(t, os.MkdirAll(filepath.Dir(link), 0o755))
		if err := os.Symlink(filepath.FromSlash(target), link); err != nil {
			t.Skip(err)
		}
	}
	return filepath.Join(top, "repo"), filepath.Join(top, "outside")
}

func TestNothingOutsideIsRead(t *testing.T) {
	secretYAML := strings.Replace(operatorYAML, "id=a", "id-"+secret, 1)
	others := files{
		"op.yaml": secretYAML, "kustomization.yaml": "resources: [op.yaml]", "data.txt": secret, "settings.yaml": secret + ": 1",
		"values.yaml": "word: " + secret, "lib/lib.go": "package lib\n" + secret,
	}
	kustomization := func(text string) files {
		return files{"k/op.yaml": operatorYAML, "k/kustomization.yaml": "resources: [op.yaml]\n" + text}
	}
	chart := files{"c/Chart.yaml": "name: c", "c/templates/a.yaml": strings.Replace(operatorYAML, "id=a", "id-{{ .Values.word }}", 1)}
	for name, test := range map[string]struct{ own, links files }{
		"a base":                 {own: kustomization("bases: [../../outside]")},
		"a resource":             {own: files{"k/kustomization.yaml": "resources: [../../outside/op.yaml]"}},
		"a patch":                {own: kustomization("patches: [{path: ../../outside/settings.yaml}]")},
		"a generator's data":     {own: kustomization("configMapGenerator: [{name: c, files: [../../outside/data.txt]}]")},
		"a linked base":          {own: kustomization("bases: [base]"), links: files{"k/base": "../../outside"}},
		"a linked kustomization": {links: files{"k/kustomization.yaml": "../../outside/settings.yaml"}},
		"a linked manifest":      {links: files{"op.yaml": "../outside/op.yaml"}},
		"a linked folder":        {links: files{"deploy": "../outside"}},
		"a linked template":      {own: chart, links: files{"c/templates/b.yaml": "../../../outside/op.yaml"}},
		"linked values":          {own: chart, links: files{"c/values.yaml": "../../outside/values.yaml"}},
		"a linked Go file":       {links: files{"lib/lib.go": "../../outside/lib/lib.go"}},
		"a linked import":        {own: files{"a/a.go": "package a\nimport _ \"example.com/op/lib\""}, links: files{"lib": "../outside/lib"}},
		"linked settings":        {links: files{configName: "../outside/settings.yaml"}},
	} {
		t.Run(name, func(t *testing.T) {
			repo, _ := beside(t, test.own, others, test.links)
			must(t, os.WriteFile(filepath.Join(repo, "main.go"), []byte(scaffold), 0o644))
			got := lelint(repo, "-strict")
			got.expect(t, exitFailed, "", "leads outside the repository")
			if strings.Contains(got.stdout+got.stderr, secret) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestWhatIsNamedIsReadWhereverItIs(t *testing.T) {
	others := files{"k/kustomization.yaml": "resources: [../op.yaml]", "op.yaml": operatorYAML, "cmd/main.go": scaffold}
	repo, _ := beside(t, files{"main.go": scaffold}, others, files{"deploy": "../outside", "op.yaml": "../outside/op.yaml"})
	for _, named := range []string{"../outside/op.yaml", "../outside/k", "deploy", "op.yaml"} {
		lelint(repo, "-manifests", named).expect(t, exitFindings, "undefinedarg", "")
	}
	lelint(repo, "./deploy/cmd").expect(t, exitFindings, "deploy/cmd/main.go", "")
}

func TestFixWritesOutsideOnlyByAPathThatSaysSo(t *testing.T) {
	repo, outside := beside(t, nil, files{"cmd/main.go": scaffold}, files{"linked": "../outside/cmd"})
	isFixed := func() bool {
		text, err := os.ReadFile(filepath.Join(outside, "cmd", "main.go"))
		must(t, err)
		return string(text) != scaffold
	}
	lelint(repo, "-fix", "./linked").expect(t, exitFailed, "", "linked/main.go is unchanged: it leads outside the repository")
	if isFixed() {
		t.Error("a file was fixed through a link")
	}
	if got := lelint(repo, "-fix", "../outside/..."); !isFixed() {
		t.Errorf("a file that was named is not fixed: %+v", got)
	}
}

func TestFixGoesOnAfterAFailure(t *testing.T) {
	repo, _ := beside(t, files{"a/main.go": scaffold, "b/main.go": scaffold}, nil, files{"link": "a"})
	must(t, os.Chmod(filepath.Join(repo, "a", "main.go"), 0o444))
	got := lelint(repo, "-fix")
	got.expect(t, exitFailed, "a/main.go", "a/main.go is unchanged: the file is read-only")
	got.expect(t, exitFailed, "", "fixed b/main.go")

	must(t, os.Chmod(filepath.Join(repo, "a", "main.go"), 0o644))
	lelint(repo, "-fix", "-fail-on", "error", "./a", "./link").expect(t, exitClean, "", "fixed a/main.go")
}

func TestAnExcludedFileLeavesManifestsChecked(t *testing.T) {
	dir := files{"main.go": scaffold, "draft.go": "package main\nfunc", "op.yaml": operatorYAML}.write(t)
	lelint(dir, "-exclude", "draft.go").expect(t, exitFindings, "undefinedarg", "")
	if got := lelint(dir); strings.Contains(got.stdout, "undefinedarg") {
		t.Errorf("the file may define the flag, but got %+v", got)
	}
}
