package passes

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source"
)

const checkout = `
-- shop/go.mod --
module example.com/shop
replace example.com/lib => ../lib
-- shop/main.go --
package main
import _ "example.com/shop/app"
-- shop/app/app.go --
package app
import _ "example.com/lib"
-- shop/app/other.go --
//go:build other

package app
-- lib/go.mod --
module example.com/lib
-- lib/lib.go --
package lib
const Secret = "text that no fact holds"
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// unpack writes the checkout, and returns its folder and the fact of package app.
func unpack(t *testing.T) (string, *Sources) {
	t.Helper()
	dir := t.TempDir()
	fsys, err := txtar.FS(txtar.Parse([]byte(checkout)))
	must(t, err)
	must(t, os.CopyFS(dir, fsys))
	app := source.Load(source.Options{FS: source.OS(), Dir: dir, Patterns: []string{"./shop/app"}}).Packages[0]
	_, lib := newUnit(app.Imports["example.com/lib"], Module{Path: "example.com/lib", Dir: filepath.Join(dir, "lib")}, nil)
	_, fact := newUnit(app, Module{Path: "example.com/shop", Dir: filepath.Join(dir, "shop")}, []*Sources{lib})
	return dir, fact
}

// loadMain loads the command of the checkout in dir from a fact.
func loadMain(t *testing.T, dir string, fact *Sources) *program.Package {
	t.Helper()
	file, err := source.ReadFile(source.OS(), filepath.Join(dir, "shop", "main.go"))
	must(t, err)
	main := program.New().NewPackage("example.com/shop", ".", []*program.File{file})
	loadImports(main, Module{Path: "example.com/shop", Dir: filepath.Join(dir, "shop")}, indexOf(fact))
	return main
}

func TestAFactSurvivesEncodingAndHoldsNoSource(t *testing.T) {
	_, fact := unpack(t)
	var encoded bytes.Buffer
	must(t, gob.NewEncoder(&encoded).Encode(fact))
	if bytes.Contains(encoded.Bytes(), []byte("no fact holds")) {
		t.Error("the fact holds source")
	}
	var decoded Sources
	must(t, gob.NewDecoder(&encoded).Decode(&decoded))
	if len(fact.Modules) != 2 || !reflect.DeepEqual(decoded.Modules, fact.Modules) {
		t.Errorf("got %+v from %+v", decoded.Modules, fact.Modules)
	}
}

func TestImportsAreReadFromTheCurrentCheckout(t *testing.T) {
	_, cached := unpack(t)
	dir, _ := unpack(t)
	main := loadMain(t, dir, cached)
	closure := main.Closure()
	if len(closure) != 3 || main.Incomplete {
		t.Fatalf("got %d packages, incomplete: %t", len(closure), main.Incomplete)
	}
	for _, pkg := range closure {
		if relative, _ := filepath.Rel(dir, pkg.Files[0].Path); len(pkg.Files) != 1 || !filepath.IsLocal(relative) {
			t.Errorf("%s has %d files, from %s", pkg.Path, len(pkg.Files), pkg.Files[0].Path)
		}
	}
}

func TestAnImportThatIsNotAsInTheFactIsALibrary(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"changed": func(path string) error { return os.WriteFile(path, []byte("package lib"), 0o600) },
		"gone":    os.Remove,
	} {
		dir, fact := unpack(t)
		must(t, spoil(filepath.Join(dir, "lib", "lib.go")))
		if main := loadMain(t, dir, fact); len(main.Closure()) != 2 || !main.Incomplete {
			t.Errorf("%s: got %d packages, incomplete: %t", name, len(main.Closure()), main.Incomplete)
		}
	}
}

func TestIsOwn(t *testing.T) {
	for _, test := range []struct {
		module, version, dir string
		want                 bool
	}{
		{"example.com/shop", "", "/shop/app", true},
		{"example.com/lib", "v1.0.0", "/lib", true},
		{"example.com/lib", "v1.0.0", "/go/pkg/mod/example.com/lib@v1.0.0/x", false},
		{"example.com/lib", "v1.0.0", "/shop/vendor/example.com/lib", false},
		{"sigs.k8s.io/controller-runtime", "v0.25.3", "/fork", false},
		{"", "", "/go/src/os", false},
	} {
		if got := IsOwn(test.module, test.version, filepath.FromSlash(test.dir)); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}
