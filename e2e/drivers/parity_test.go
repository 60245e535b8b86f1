package drivers

import (
	"encoding/json"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// fixtures is the module of the rules' test cases, which builds against the real libraries.
const fixtures = "testdata/src"

func TestDriversAgree(t *testing.T) {
	t.Parallel()
	for _, module := range []string{"examples/operator", fixtures} {
		t.Run(module, func(t *testing.T) {
			project := inCheckout(t, module)
			// A compile error would otherwise show as a long list of missing findings.
			project.run(exitClean, "go list -export ./... >/dev/null")
			// Only the command compares one program's lock with another's.
			want := project.lelint("-manifests", "none", "-disable", "sharedlock")
			t.Run("full load", func(t *testing.T) {
				wantSame(t, project.during(t).lelint("-manifests", "none", "-disable", "sharedlock", "-load", "full"), want)
			})
			t.Run("go vet", func(t *testing.T) {
				wantSame(t, project.during(t).vetJSON("./..."), want)
			})
			config := filepath.Join(t.TempDir(), "golangci.yml")
			project.write(config, snippet(t, "golangci-config")+snippet(t, "golangci-limits"))
			for _, cache := range []string{"cold", "warm"} {
				t.Run("golangci-lint "+cache, func(t *testing.T) {
					project := project.during(t).withEnv("CONFIG=" + config)
					wantSame(t, project.golangci(`--config "$CONFIG" --enable-only lelint`), want)
				})
			}
		})
	}
}

func TestGoldenFilesCompile(t *testing.T) {
	t.Parallel()
	project := inCheckout(t, fixtures)
	goldens := map[string]string{}
	check(t, filepath.WalkDir(project.dir, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go.golden") {
			goldens[strings.TrimSuffix(path, ".golden")] = path
		}
		return err
	}))
	if len(goldens) == 0 {
		t.Fatal("the fixtures have no golden files")
	}
	text, err := json.Marshal(struct{ Replace map[string]string }{goldens})
	check(t, err)
	overlay := filepath.Join(t.TempDir(), "overlay.json")
	project.write(overlay, string(text))
	// -export compiles each package, and links none.
	project.withEnv("OVERLAY="+overlay).run(exitClean, `go list -export -overlay "$OVERLAY" ./...`)
}
