// Package libraries holds lelint's tables of library facts, and its outlines of
// libraries, against the source of the libraries. The source is downloaded and
// parsed. Only the small programs of TestPrograms are compiled.
package libraries

import (
	"encoding/json"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/knowledge"
)

// releases returns the versions to look in, by module.
func releases() map[string][]string {
	byModule := map[string][]string{}
	for _, group := range knowledge.Libraries() {
		for _, library := range group.Libraries {
			byModule[library.Module] = library.Releases
		}
	}
	return byModule
}

// unchecked reports whether no listed release has the package: it is an older path of a library that is checked under another.
func unchecked(path string) bool {
	if module := knowledge.VersionedModule(path); module != "" && releases()[module] == nil {
		return true
	}
	switch path {
	case "sigs.k8s.io/controller-runtime/pkg/runtime/signals", "k8s.io/klog", "gopkg.in/urfave/cli.v1",
		"github.com/peterbourgon/ff", "github.com/peterbourgon/ff/v2", "github.com/peterbourgon/ff/v2/ffcli",
		"github.com/alecthomas/kingpin", "gopkg.in/alecthomas/kingpin.v2",
		"github.com/caarlos0/env/v6", "github.com/caarlos0/env/v8",
		"github.com/caarlos0/env/v9", "github.com/caarlos0/env/v10":
		return true
	}
	return false
}

// packageDirs returns the directory of a package in each release of its module, newest first.
func packageDirs(t *testing.T, path string) (dirs []string) {
	t.Helper()
	if knowledge.IsStandard(path) {
		return []string{filepath.Join(build.Default.GOROOT, "src", path)}
	}
	// The longest match wins: github.com/urfave/cli/v2 is not in github.com/urfave/cli.
	var module string
	for candidate := range releases() {
		if strings.HasPrefix(path+"/", candidate+"/") && len(candidate) > len(module) {
			module = candidate
		}
	}
	for _, version := range releases()[module] {
		dirs = append(dirs, filepath.Join(download(t, module+"@"+version), strings.TrimPrefix(path, module)))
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

// readSources returns the files in dir that a pod would be built from.
func readSources(t *testing.T, dir string) (texts [][]byte) {
	t.Helper()
	target := build.Default
	target.GOOS, target.GOARCH = "linux", "amd64"
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range names {
		matches, err := target.MatchFile(dir, filepath.Base(name))
		if err != nil {
			t.Fatal(err)
		}
		if !matches || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	return texts
}
