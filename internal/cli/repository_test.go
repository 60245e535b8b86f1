package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const goMod = "module example.com/op\n\ngo 1.26.0\n\nrequire sigs.k8s.io/controller-runtime v0.25.3\n"

// scaffold has a fixable finding of releaseoncancel, and one of missingflag.
const scaffold = `package main

import (
	"flag"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	var elect bool
	flag.BoolVar(&elect, "leader-elect", false, "")
	flag.Parse()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		LeaderElection:   elect,
		LeaderElectionID: "op.example.com",
	})
	if err != nil {
		os.Exit(1)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		os.Exit(1)
	}
}
`

// files maps paths to their text.
type files map[string]string

// write makes a repository, with goMod unless the files have their own.
func (f files) write(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "dépôt à part")
	put := func(name, text string) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	put("go.mod", goMod)
	for name, text := range f {
		put(name, text)
	}
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type result struct {
	status         int
	stdout, stderr string
}

func lelint(dir string, args ...string) result {
	var stdout, stderr strings.Builder
	status := Run(Process{Args: args, Dir: dir, Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr})
	return result{status, stdout.String(), stderr.String()}
}

func (r result) expect(t *testing.T, status int, inStdout, inStderr string) {
	t.Helper()
	if r.status != status || !strings.Contains(r.stdout, inStdout) || !strings.Contains(r.stderr, inStderr) {
		t.Errorf("want status %d, %q and %q; got status %d,\n%s\nand\n%s", status, inStdout, inStderr, r.status, r.stdout, r.stderr)
	}
}

// verdicts returns "rule: message" for each finding of a run with -format json.
func (r result) verdicts(t *testing.T) (all []string) {
	t.Helper()
	var document struct {
		Findings []struct{ Rule, Message string }
	}
	if err := json.Unmarshal([]byte(r.stdout), &document); err != nil || r.status > exitFindings {
		t.Fatalf("%v: %+v", err, r)
	}
	for _, f := range document.Findings {
		message, _, _ := strings.Cut(f.Message, " (see ")
		all = append(all, fmt.Sprintf("%s: %s", f.Rule, message))
	}
	return all
}
