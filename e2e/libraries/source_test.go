// Package libraries holds lelint's tables of library facts against the source of the libraries.
package libraries

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/legacy/program"
)

// releases lists the versions of each module to look in: a current one, and old ones for what has since been removed.
func releases() map[string][]string {
	return map[string][]string{
		"sigs.k8s.io/controller-runtime":             {"v0.25.3", "v0.17.2"},
		"k8s.io/client-go":                           {"v0.37.0", "v0.23.0"},
		"k8s.io/apimachinery":                        {"v0.37.0"},
		"k8s.io/api":                                 {"v0.37.0"},
		"k8s.io/apiserver":                           {"v0.37.0"},
		"k8s.io/component-base":                      {"v0.37.2"},
		"k8s.io/klog/v2":                             {"v2.130.1"},
		"k8s.io/utils":                               {"v0.0.0-20241104100929-3ea5e8cea738"},
		"sigs.k8s.io/yaml":                           {"v1.6.0"},
		"golang.org/x/sync":                          {"v0.25.0"},
		"github.com/openshift/library-go":            {"v0.0.0-20261008081759-c51f6ebeb7cb"},
		"github.com/openshift/api":                   {"v0.0.0-20261002101753-2d7b24ada488"},
		"github.com/fluxcd/pkg/runtime":              {"v0.117.0"},
		"github.com/kubernetes-csi/csi-lib-utils":    {"v0.25.0"},
		"github.com/operator-framework/operator-lib": {"v0.19.0"},
		"github.com/operator-framework/operator-sdk": {"v0.19.4"},
		"github.com/spf13/cobra":                     {"v1.10.2"},
		"github.com/alecthomas/kingpin/v2":           {"v2.4.0"},
		"github.com/alecthomas/kong":                 {"v1.17.0"},
		"github.com/urfave/cli/v2":                   {"v2.27.7"},
		"github.com/go-logr/logr":                    {"v1.4.3"},
		"github.com/google/uuid":                     {"v1.6.0"},
		"github.com/pkg/errors":                      {"v0.9.1"},
		"github.com/samber/lo":                       {"v1.51.0"},
		"github.com/caarlos0/env/v11":                {"v11.3.1"},
		"github.com/kelseyhightower/envconfig":       {"v1.4.0"},
		"github.com/sethvargo/go-envconfig":          {"v1.3.0"},
	}
}

// A declaration is a top-level declaration of a library, with the text of its package.
type declaration struct {
	*program.Decl
	source, packageText string
}

// A shelf reads library packages, each once.
type shelf map[string]map[string]declaration

func (s shelf) find(t *testing.T, symbol knowledge.Symbol) (declaration, bool) {
	t.Helper()
	if s[symbol.Pkg] == nil {
		s[symbol.Pkg] = map[string]declaration{}
		for _, dir := range packageDirs(t, symbol.Pkg) {
			s.read(t, symbol.Pkg, dir)
		}
	}
	decl, ok := s[symbol.Pkg][symbol.Name]
	if owner, isMethod := s[symbol.Pkg][symbol.Receiver()]; !ok && isMethod {
		// It may be promoted from the first field.
		decl, ok = s[symbol.Pkg][owner.fields()[0]+"."+symbol.Short()]
	}
	return decl, ok
}

func packageDirs(t *testing.T, path string) (dirs []string) {
	t.Helper()
	if knowledge.IsStandard(path) {
		return []string{filepath.Join(build.Default.GOROOT, "src", path)}
	}
	for module, versions := range releases() {
		if rest, ok := strings.CutPrefix(path+"/", module+"/"); ok {
			for _, version := range versions {
				dirs = append(dirs, filepath.Join(download(t, module+"@"+version), rest))
			}
		}
	}
	return dirs
}

func download(t *testing.T, release string) string {
	t.Helper()
	cmd := exec.Command("go", "mod", "download", "-json", release)
	cmd.Dir = t.TempDir()
	out, _ := cmd.Output() // the JSON has the error
	var module struct{ Dir, Error string }
	if err := json.Unmarshal(out, &module); err != nil || module.Error != "" {
		t.Fatalf("%s: %v %s", release, err, module.Error)
	}
	return module.Dir
}

func (s shelf) read(t *testing.T, path, dir string) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	var files []*program.File
	var whole strings.Builder
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution); err == nil && !strings.HasSuffix(name, "_test.go") {
			files = append(files, &program.File{Outline: program.OutlineOf(syntax), Path: name, Text: func() []byte { return text }})
			whole.Write(text)
		}
	}
	if len(files) == 0 {
		return
	}
	for _, file := range program.New().NewPackage(path, ".", files).Files {
		for _, decl := range file.Decls() {
			if _, newer := s[path][decl.Name]; !newer {
				s[path][decl.Name] = declaration{decl, file.Source(decl.Node), whole.String()}
			}
		}
	}
}

// parameters returns the name and type of each parameter, as source.
func (d declaration) parameters() (all []string) {
	for _, param := range d.Func().Type.Params.List {
		for _, name := range param.Names {
			all = append(all, name.Name+" "+d.File.Source(param.Type))
		}
	}
	return all
}

func (d declaration) fields() (names []string) {
	for _, field := range d.Type().Type.(*ast.StructType).Fields.List {
		if len(field.Names) == 0 {
			names = append(names, program.TypeName(field.Type))
		}
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}
