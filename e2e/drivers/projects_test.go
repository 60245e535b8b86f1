package drivers

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// The files of the small operator that tests edit.
const (
	mainFile     = "cmd/main.go"
	eventsFile   = "internal/events/events.go"
	optionsFile  = "internal/options/options.go"
	manifestFile = "deploy/operator.yaml"
)

// newOperator returns a copy of the small operator, whose controller-runtime is a stand-in.
func newOperator(t *testing.T) folder {
	t.Helper()
	f := newFolder(t)
	check(t, os.CopyFS(f.dir, os.DirFS("testdata/workspace")))
	return f.in("operator")
}

// operatorRules are those that report on the small operator, in order of position.
func operatorRules() []string {
	return []string{"releaseoncancel", "missingflag", "operatornameenv"}
}

// fixedMain returns the small operator's main file as "lelint -fix" leaves it.
func fixedMain(t *testing.T) string {
	t.Helper()
	operator := newOperator(t)
	wantRules(t, operator.lelint("-fix"), "operatornameenv")
	operator.run(exitClean, "go build ./...")
	return operator.read(mainFile)
}

func wantFixedMain(operator folder) {
	operator.t.Helper()
	if got, want := operator.read(mainFile), fixedMain(operator.t); got != want {
		operator.t.Errorf("fixed file:\n%s\nwant that of lelint -fix:\n%s", got, want)
	}
}

// addCheckout makes a git repository of lelint's working tree, so that tests see uncommitted changes too.
func (f folder) addCheckout(path string) folder {
	f.t.Helper()
	root, checkout := f.in(harness.Root(f.t)), f.in(path)
	names := root.run(exitClean, "git ls-files -z --cached --others --exclude-standard").stdout
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		text, err := os.ReadFile(root.path(name))
		if errors.Is(err, fs.ErrNotExist) {
			continue // deleted, but still in the index
		}
		check(f.t, err)
		checkout.write(name, string(text))
	}
	checkout.commitAll()
	return checkout
}

// commitAll makes the folder a git repository with one commit.
func (f folder) commitAll() {
	f.t.Helper()
	f.run(exitClean, "git init -q -b main; git add --all --force; git commit -q -m Start")
}

// download returns the directory of a module@version in the module cache.
func (f folder) download(module string) string {
	f.t.Helper()
	var info struct{ Dir string }
	check(f.t, json.Unmarshal([]byte(f.in(f.t.TempDir()).value("go mod download -json "+module)), &info))
	return info.Dir
}

// inCheckout returns a folder of the real checkout, which must not be changed.
func inCheckout(t *testing.T, path string) folder {
	t.Helper()
	return newFolder(t).in(filepath.Join(harness.Root(t), path))
}
