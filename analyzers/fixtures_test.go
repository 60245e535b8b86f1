package analyzers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/lelint/lelint/analyzers"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/outline"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/rules"
)

// TestFixtures holds the analyzers to the comments and golden files of testdata/src.
// It makes one run of them all, because each run type-checks the standard library.
func TestFixtures(t *testing.T) {
	patterns := []string{"./fixes/..."}
	for _, rule := range analyzers.Rules() {
		patterns = append(patterns, "./"+rule.Name+"/...")
	}
	analysistest.RunWithSuggestedFixes(t, fixturesWithStubs(t), byFolder(t), patterns...)
}

// byFolder returns an analyzer that runs the one that a fixture's top folder is
// named for or, in fixes and directive, all of them. Each message starts with its rule.
func byFolder(t *testing.T) *analysis.Analyzer {
	all, err := analyzers.New(analyzers.Config{})
	must(t, err)
	joined := *all[0] // they all have the same requirements
	joined.Name = "byfolder"
	joined.Run = func(pass *analysis.Pass) (any, error) {
		folder, _, _ := strings.Cut(strings.TrimPrefix(pass.Pkg.Path(), pass.Module.Path+"/"), "/")
		for _, analyzer := range all {
			if folder != analyzer.Name && folder != "fixes" && folder != rules.Directive {
				continue
			}
			named := *pass
			named.Report = func(d analysis.Diagnostic) {
				d.Message = analyzer.Name + ": " + d.Message
				pass.Report(d)
			}
			if _, err := analyzer.Run(&named); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}
	return &joined
}

// fixturesWithStubs copies the fixtures into a module that needs no download.
// The analyzers take nothing from a library but its version, and run despite
// type errors. So empty packages stand in for those that have an outline, and
// the others are missing. The tests in e2e use the real ones.
func fixturesWithStubs(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "testdata", "src"))))
	goModPath := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(goModPath)
	must(t, err)
	original, err := modfile.Parse(goModPath, text, nil)
	must(t, err)

	goMod := fmt.Sprintf("module %s\ngo %s\n", original.Module.Mod.Path, original.Go.Version)
	stubs := fstest.MapFS{}
	for _, require := range original.Require {
		// With the version in its name, the folder passes for one of the module cache, and not for own source.
		library, folder := require.Mod.Path, require.Mod.String()
		goMod += fmt.Sprintf("require %s %s\nreplace %[1]s => ./_stubs/%[3]s\n", library, require.Mod.Version, folder)
		stubs[folder+"/go.mod"] = &fstest.MapFile{Data: []byte("module " + library)}
		for _, path := range outline.Paths() {
			if rest, within := strings.CutPrefix(path+"/", library+"/"); within {
				stubs[folder+"/"+rest+"stub.go"] = &fstest.MapFile{Data: []byte(emptyPackage(t, path))}
			}
		}
	}
	must(t, os.CopyFS(filepath.Join(dir, "_stubs"), stubs))
	must(t, os.WriteFile(goModPath, []byte(goMod), 0o600))
	return dir
}

// emptyPackage keeps the package's name, without which analysistest would remove its import from a fixed file.
func emptyPackage(t *testing.T, path string) string {
	text, _ := outline.Source(path)
	file, err := program.ParseFile(path, text)
	must(t, err)
	if knowledge.VersionedModule(path) == knowledge.ControllerRuntime { // which brings in client-go, and so its version
		return "package " + file.PackageName + `; import _ "k8s.io/client-go/rest"`
	}
	return "package " + file.PackageName
}
