// Package outline holds small stand-ins for the libraries that lelint knows.
//
// lelint compiles nothing and reads no other module, so that a finding never
// depends on what is downloaded. To give types to the expressions that carry
// election settings, flags, contexts, errors and cluster writes, it checks the
// user's packages against these outlines instead.
//
// An outline is one file of Go declarations without bodies or initialisers,
// kept as packages/<import path>.txt. What it states is true of some release
// of the library, and e2e/libraries holds it against the source. It is also
// partial, so the absence of a name, field or method proves nothing:
//
//   - A struct lists the fields that matter, in their real order. A listed
//     member that comes from an embedded field keeps that field. Where a library
//     promotes a method from an unexported type, the outer type declares it.
//   - An interface lists the methods that matter.
//   - A qualified name may refer to a package or a type that has no outline.
//     The importer treats it as opaque. Unqualified names are always declared.
//   - Members that only older releases have stand beside the current ones.
//     Where releases disagree on a member, the newest decides.
package outline

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed packages
var files embed.FS

const (
	directory = "packages/"
	extension = ".txt" // not .go, which the go command would try to build
)

// Source returns the outline of the package with this import path.
func Source(importPath string) (text []byte, ok bool) {
	if current, ok := sharedOutlines()[importPath]; ok {
		importPath = current
	}
	text, err := files.ReadFile(directory + importPath + extension)
	return text, err == nil
}

// Paths lists the import paths that have an outline, in sorted order.
func Paths() []string {
	var paths []string
	for path := range sharedOutlines() {
		paths = append(paths, path)
	}
	// Walking an embedded directory cannot fail.
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		if path, ok := strings.CutSuffix(name, extension); ok {
			paths = append(paths, strings.TrimPrefix(path, directory))
		}
		return nil
	})
	slices.Sort(paths)
	return paths
}

// sharedOutlines maps an older import path to the current one whose outline serves for both.
// As between releases, the current API decides where they differ: under its
// old path, SetupSignalHandler returned a channel and not a context.
func sharedOutlines() map[string]string {
	const wrangler, provisioner = "github.com/rancher/wrangler", "sigs.k8s.io/sig-storage-lib-external-provisioner"
	return map[string]string{
		"k8s.io/klog":            "k8s.io/klog/v2",
		"gopkg.in/urfave/cli.v1": "github.com/urfave/cli",

		"github.com/alecthomas/kingpin":  "github.com/alecthomas/kingpin/v2",
		"gopkg.in/alecthomas/kingpin.v2": "github.com/alecthomas/kingpin/v2",

		"github.com/caarlos0/env/v6":  "github.com/caarlos0/env/v7",
		"github.com/caarlos0/env/v8":  "github.com/caarlos0/env/v11",
		"github.com/caarlos0/env/v9":  "github.com/caarlos0/env/v11",
		"github.com/caarlos0/env/v10": "github.com/caarlos0/env/v11",

		"github.com/peterbourgon/ff":          "github.com/peterbourgon/ff/v3",
		"github.com/peterbourgon/ff/v2":       "github.com/peterbourgon/ff/v3",
		"github.com/peterbourgon/ff/v2/ffcli": "github.com/peterbourgon/ff/v3/ffcli",

		wrangler + "/pkg/leader":     wrangler + "/v3/pkg/leader",
		wrangler + "/pkg/signals":    wrangler + "/v3/pkg/signals",
		wrangler + "/v2/pkg/leader":  wrangler + "/v3/pkg/leader",
		wrangler + "/v2/pkg/signals": wrangler + "/v3/pkg/signals",

		"github.com/spotahome/kooper/operator/controller/leaderelection": "github.com/spotahome/kooper/v2/controller/leaderelection",

		"github.com/kubernetes-sigs/sig-storage-lib-external-provisioner/controller": provisioner + "/v6/controller",

		provisioner + "/controller":     provisioner + "/v6/controller",
		provisioner + "/v5/controller":  provisioner + "/v6/controller",
		provisioner + "/v7/controller":  provisioner + "/v8/controller",
		provisioner + "/v9/controller":  provisioner + "/v8/controller",
		provisioner + "/v11/controller": provisioner + "/v13/controller",
		provisioner + "/v12/controller": provisioner + "/v13/controller",

		"sigs.k8s.io/controller-runtime/pkg/runtime/signals": "sigs.k8s.io/controller-runtime/pkg/manager/signals",
	}
}
