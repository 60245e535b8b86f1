package source_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source"
	"github.com/lelint/lelint/internal/source/sourcetest"
)

const shopMod = "module example.com/shop\n\ngo 1.22.3\n"

type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// load runs in /shop.
func load(fsys fs.FS, opts source.Options, patterns ...string) *source.Result {
	opts.FS, opts.Dir, opts.Patterns = fsys, filepath.FromSlash("/shop"), patterns
	return source.Load(opts)
}

func paths(packages []*program.Package) string {
	var all []string
	for _, pkg := range packages {
		all = append(all, strings.TrimPrefix(pkg.Path, "example.com/"))
	}
	return strings.Join(all, " ")
}

func problems(result *source.Result) string {
	var lines []string
	for _, p := range result.Problems {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", filepath.ToSlash(p.File), p.Line, p.Cause))
	}
	return strings.Join(lines, "\n")
}

func TestPatterns(t *testing.T) {
	tree := files{"shop/go.mod": shopMod + "ignore ./skipped\n", "shop/nested/go.mod": "module example.com/nested\n"}
	for _, dir := range strings.Fields(". a a/b ab nested skipped vendor/x testdata _old .git node_modules") {
		tree[filepath.ToSlash(filepath.Join("shop", dir, "p.go"))] = "package p"
	}
	for pattern, want := range map[string]string{
		"./...":                  "shop shop/a shop/a/b shop/ab nested",
		"./a/...":                "shop/a shop/a/b",
		"./a...":                 "shop/a shop/a/b shop/ab",
		"a/b/p.go":               "shop/a/b",
		"example.com/shop/a/...": "shop/a shop/a/b",
		"../shop/ab":             "shop/ab",
		"./vendor/x":             "",
		"./missing":              "",
	} {
		result := load(tree.fs(), source.Options{}, pattern)
		if got := paths(result.Packages); got != want || (want == "") != (len(result.Problems) > 0) {
			t.Errorf("%s: got %q and problems %q, want %q", pattern, got, problems(result), want)
		}
	}
}

func TestAFileSelectsOnlyItself(t *testing.T) {
	result := load(files{"shop/a.go": "package p", "shop/b.go": "package p"}.fs(), source.Options{}, "a.go")
	all := result.Packages[0].Files
	if len(all) != 2 || !result.Selects(all[0].Path) || result.Selects(all[1].Path) {
		t.Error("want both files read, and the first selected")
	}
}

func TestWhichImportsAreOwnSource(t *testing.T) {
	const main = `package main
import (_ "example.com/shop/a"; _ "example.com/shop/nested"; _ "example.com/lib"; _ "sigs.k8s.io/controller-runtime"; _ "os")`
	base := files{
		"shop/go.mod": shopMod, "shop/main.go": main, "shop/a/a.go": "package a",
		"shop/nested/go.mod": "module example.com/shop/nested", "shop/nested/n.go": "package nested",
		"lib/go.mod": "module example.com/lib", "lib/lib.go": "package lib",
		"fork/go.mod": "module sigs.k8s.io/controller-runtime", "fork/fork.go": "package controllerruntime",
	}
	workspace := files{"go.work": "go 1.22\nuse ./shop\nuse ./lib\n"}
	for name, test := range map[string]struct {
		more         files
		goWork, want string
	}{
		"one module":                {nil, "", "shop/a shop"},
		"a replace":                 {files{"shop/go.mod": shopMod + "replace example.com/lib => ../lib\n"}, "", "lib shop/a shop"},
		"a copy of a known library": {files{"shop/go.mod": shopMod + "replace sigs.k8s.io/controller-runtime => ../fork\n"}, "", "shop/a shop"},
		"a workspace":               {workspace, "", "lib shop/a shop"},
		"a workspace, off":          {workspace, "off", "shop/a shop"},
	} {
		tree := maps.Clone(base)
		maps.Copy(tree, test.more)
		result := load(tree.fs(), source.Options{Getenv: func(name string) string { return files{"GOWORK": test.goWork}[name] }}, ".")
		if got := paths(result.Packages[0].Closure()); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestVersions(t *testing.T) {
	pkg := sourcetest.Package(t, "-- go.mod --\n"+shopMod+`
require sigs.k8s.io/controller-runtime v0.20.0
require k8s.io/client-go v0.32.0
replace k8s.io/client-go => k8s.io/client-go v0.27.1
-- p.go --
package p
`, ".")
	want := map[string]string{knowledge.ControllerRuntime: "v0.20.0", knowledge.ClientGo: "v0.27.1"}
	if !maps.Equal(pkg.Versions, want) || pkg.GoVersion != "go1.22" {
		t.Errorf("got %v and %s", pkg.Versions, pkg.GoVersion)
	}
}

func TestBuildConstraintsChooseTheFiles(t *testing.T) {
	tree := files{
		"shop/a.go": "package p", "shop/a_test.go": "package p // test",
		"shop/b.go": "//go:build special\n\npackage p", "shop/c.go": "//go:build other\n\npackage p",
	}
	pkg := load(tree.fs(), source.Options{Tags: []string{"special"}}, ".").Packages[0]
	var others []string
	for _, text := range pkg.Others() {
		others = append(others, string(text))
	}
	if len(pkg.Files) != 2 || !slices.Equal(others, []string{tree["shop/a_test.go"], tree["shop/c.go"]}) {
		t.Errorf("got %d files, and the others %q", len(pkg.Files), others)
	}
}

func TestAFileThatCannotBeReadLeavesItsPackageIncomplete(t *testing.T) {
	for want, file := range map[string]*fstest.MapFile{
		"/shop/bad.go:2: syntax error":                {Data: []byte("package p\nfunc {")},
		"/shop/bad.go:0: not a regular file":          {Mode: fs.ModeNamedPipe},
		"/shop/bad.go:0: larger than the limit of 16": {Data: make([]byte, source.MaxFileSize+1)},
		"/shop/bad.go:0: file does not exist":         {Mode: fs.ModeSymlink, Data: []byte("gone.go")},
	} {
		fsys := files{"shop/good.go": "package p", "shop/a/a.go": "package a"}.fs()
		fsys["shop/bad.go"] = file
		result := load(fsys, source.Options{}, "./...")
		if got := problems(result); !strings.HasPrefix(got, want) || !result.Packages[0].Incomplete || result.Packages[1].Incomplete {
			t.Errorf("got %q, want %q and only its package incomplete", got, want)
		}
	}
}

func TestDotsFollowNoLinks(t *testing.T) {
	fsys := files{"shop/go.mod": shopMod, "shop/p.go": "package p", "elsewhere/p.go": "package p"}.fs()
	fsys["shop/link"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../elsewhere")}
	if got := paths(load(fsys, source.Options{}, "./...").Packages); got != "shop" {
		t.Errorf("./... gives %q", got)
	}
	if got := paths(load(fsys, source.Options{}, "./link").Packages); got != "shop/link" {
		t.Errorf("./link gives %q", got)
	}
}

func TestOSReadsAbsolutePaths(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files{"go.mod": shopMod, "a/a.go": "package a"}.fs()); err != nil {
		t.Fatal(err)
	}
	result := source.Load(source.Options{FS: source.OS(), Dir: t.TempDir(), Patterns: []string{filepath.Join(dir, "a")}})
	if paths(result.Packages) != "shop/a" || result.Packages[0].Files[0].Path != filepath.Join(dir, "a", "a.go") {
		t.Errorf("got %q and problems %q", paths(result.Packages), problems(result))
	}
}

func TestProjectsFromBeforeModules(t *testing.T) {
	const command = `package main; import (_ "k8s.io/kubernetes/pkg/util"; _ "example.com/shop/pkg/util"; _ "net/util"; %s)`
	for name, test := range map[string]struct{ lockFile, lock, imports, want string }{
		"dep":                    {"Gopkg.lock", "[[projects]]\n  name = \"k8s.io/kubernetes\"\n", "", "shop/cmd"},
		"Glide":                  {"glide.lock", "imports:\n- name: k8s.io/kubernetes\n", "", "shop/cmd"},
		"a lock that is stale":   {"Gopkg.lock", "", "", "cmd"},
		"an import of no folder": {"glide.lock", "- name: k8s.io/kubernetes\n", `_ "example.org/lib"`, "shop/cmd"},
	} {
		tree := files{
			"shop/" + test.lockFile: test.lock, "shop/cmd/main.go": fmt.Sprintf(command, test.imports),
			"shop/pkg/util/p.go": "package util", "shop/util/p.go": "package util",
		}
		result := load(tree.fs(), source.Options{}, "./cmd")
		if got := paths(result.Packages); got != test.want || problems(result) != "" {
			t.Errorf("%s: got %s, want %s; %s", name, got, test.want, problems(result))
		} else if linked := len(result.Packages[0].Imports) == 1; linked != (test.want == "shop/cmd") {
			t.Errorf("%s: got the imports %v", name, result.Packages[0].Imports)
		}
	}
}
