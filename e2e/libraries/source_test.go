// Package libraries holds lelint's tables of library facts, and its outlines of
// libraries, against the source of the libraries. The source is downloaded and
// parsed, but never compiled.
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

// releases lists the versions of each module to look in: a current one, and old ones for what has since been removed.
func releases() map[string][]string {
	return map[string][]string{
		"github.com/alecthomas/kingpin/v2":           {"v2.4.0"},
		"github.com/alecthomas/kong":                 {"v1.17.0"},
		"github.com/caarlos0/env/v11":                {"v11.3.1"},
		"github.com/caarlos0/env/v6":                 {"v6.10.1"},
		"github.com/fluxcd/pkg/runtime":              {"v0.117.0"},
		"github.com/go-logr/logr":                    {"v1.4.3"},
		"github.com/google/uuid":                     {"v1.6.0"},
		"github.com/joho/godotenv":                   {"v1.5.1"},
		"github.com/kelseyhightower/envconfig":       {"v1.4.0"},
		"github.com/kubernetes-csi/csi-lib-utils":    {"v0.25.0"},
		"github.com/openshift/api":                   {"v0.0.0-20261002101753-2d7b24ada488"},
		"github.com/openshift/library-go":            {"v0.0.0-20261008081759-c51f6ebeb7cb"},
		"github.com/operator-framework/operator-lib": {"v0.19.0"},
		"github.com/operator-framework/operator-sdk": {"v0.19.4"},
		"github.com/pkg/errors":                      {"v0.9.1"},
		"github.com/samber/lo":                       {"v1.51.0"},
		"github.com/sethvargo/go-envconfig":          {"v1.3.0"},
		"github.com/spf13/cobra":                     {"v1.10.2"},
		"github.com/spf13/pflag":                     {"v1.1.0"},
		"github.com/spf13/viper":                     {"v1.21.0"},
		"github.com/subosito/gotenv":                 {"v1.6.0"},
		"github.com/urfave/cli":                      {"v1.22.17"},
		"github.com/urfave/cli/v2":                   {"v2.27.7"},
		"github.com/urfave/cli/v3":                   {"v3.14.0"},
		"golang.org/x/net":                           {"v0.57.0"},
		"golang.org/x/sync":                          {"v0.25.0"},
		"golang.org/x/sys":                           {"v0.50.0"},
		"k8s.io/api":                                 {"v0.37.0"},
		"k8s.io/apimachinery":                        {"v0.37.0"},
		"k8s.io/apiserver":                           {"v0.37.0"},
		"k8s.io/client-go":                           {"v0.37.0", "v0.23.0"},
		"k8s.io/component-base":                      {"v0.37.2"},
		"k8s.io/klog/v2":                             {"v2.130.1"},
		"k8s.io/utils":                               {"v0.0.0-20241104100929-3ea5e8cea738"},
		"sigs.k8s.io/controller-runtime":             {"v0.25.3", "v0.17.2"},
		"sigs.k8s.io/yaml":                           {"v1.6.0"},
	}
}

// unchecked reports whether no listed release has the package: it is
// multicluster-runtime, or an older path of a library that is checked under its current one.
func unchecked(path string) bool {
	switch path {
	case "sigs.k8s.io/multicluster-runtime", "sigs.k8s.io/multicluster-runtime/pkg/manager",
		"sigs.k8s.io/controller-runtime/pkg/runtime/signals", "k8s.io/klog", "gopkg.in/urfave/cli.v1",
		"github.com/alecthomas/kingpin", "gopkg.in/alecthomas/kingpin.v2",
		"github.com/caarlos0/env", "github.com/caarlos0/env/v7", "github.com/caarlos0/env/v8",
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
