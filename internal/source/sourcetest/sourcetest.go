// Package sourcetest loads packages from text, for the tests of other packages.
package sourcetest

import (
	"path"
	"path/filepath"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source"
)

// Module is the path of the module of an archive that has no go.mod.
const Module = "example.com/shop"

const (
	root  = "shop"
	goMod = "module " + Module + "\n\ngo 1.26.0\n\nrequire sigs.k8s.io/controller-runtime v0.25.3\n"
)

// Load reads every package of a txtar archive, as if it were unpacked in /shop.
// Text without a file marker is main.go. Without a go.mod, the files are in
// Module, which requires a recent controller-runtime. Any problem fails the test.
func Load(tb testing.TB, archive string) *source.Result {
	tb.Helper()
	files := txtar.Parse([]byte(archive)).Files
	if len(files) == 0 {
		files = []txtar.File{{Name: "main.go", Data: []byte(archive)}}
	}
	fsys := fstest.MapFS{root + "/go.mod": {Data: []byte(goMod)}}
	for _, file := range files {
		fsys[path.Join(root, file.Name)] = &fstest.MapFile{Data: file.Data}
	}
	result := source.Load(source.Options{FS: fsys, Dir: filepath.FromSlash("/" + root), Patterns: []string{"./..."}})
	for _, problem := range result.Problems {
		tb.Fatalf("%s:%d: %s", problem.File, problem.Line, problem.Cause)
	}
	return result
}

// Package loads an archive as Load does, and returns the package in one of its folders, such as ".".
func Package(tb testing.TB, archive, folder string) *program.Package {
	tb.Helper()
	for _, pkg := range Load(tb, archive).Packages {
		if pkg.Folder == folder {
			return pkg
		}
	}
	tb.Fatalf("the archive has no package in %s", folder)
	return nil
}
