package drivers

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// The exit statuses of lelint. The other drivers share the first two.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

// A folder is a place to edit files and run programs in.
type folder struct {
	t   *testing.T
	dir string
	env []string
}

// newFolder returns an empty folder whose programs find lelint on PATH, and share no state with other tests.
func newFolder(t *testing.T) folder {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	f := folder{t, dir, append(os.Environ(),
		"TMPDIR="+t.TempDir(), // holds golangci-lint's lock
		"GOLANGCI_LINT_CACHE="+t.TempDir(),
		"PRE_COMMIT_HOME="+t.TempDir(),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	)}
	return f.withProgram("lelint", harness.Lelint(t))
}

// in returns the folder at a path, which is relative to f unless it is absolute.
func (f folder) in(path string) folder {
	f.dir = f.path(path)
	return f
}

func (f folder) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

// during returns f for use in a subtest.
func (f folder) during(t *testing.T) folder {
	f.t = t
	return f
}

func (f folder) withEnv(variables ...string) folder {
	f.env = slices.Concat(f.env, variables)
	return f
}

func (f folder) withPath(dir string) folder {
	for _, variable := range slices.Backward(f.env) {
		if path, ok := strings.CutPrefix(variable, "PATH="); ok {
			return f.withEnv("PATH=" + dir + string(os.PathListSeparator) + path)
		}
	}
	return f.withEnv("PATH=" + dir)
}

func (f folder) withProgram(name, path string) folder {
	f.t.Helper()
	dir := f.t.TempDir()
	check(f.t, os.Symlink(path, filepath.Join(dir, name)))
	return f.withPath(dir)
}

func (f folder) read(name string) string {
	f.t.Helper()
	text, err := os.ReadFile(f.path(name))
	check(f.t, err)
	return string(text)
}

func (f folder) write(name, text string) {
	f.t.Helper()
	check(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	check(f.t, os.WriteFile(f.path(name), []byte(text), 0o644))
}

// replace changes the one place where a file has the text from.
func (f folder) replace(name, from, to string) {
	f.t.Helper()
	text := f.read(name)
	if n := strings.Count(text, from); n != 1 {
		f.t.Fatalf("%s has %q %d times, want once", name, from, n)
	}
	f.write(name, strings.Replace(text, from, to, 1))
}

// A result is what a script printed.
type result struct {
	t                      *testing.T
	script, stdout, stderr string
}

// run runs a bash script, which must end with the given status.
func (f folder) run(status int, script string) result {
	f.t.Helper()
	r, got := f.try(script)
	if got != status {
		f.t.Fatalf("exit status %d, want %d, from %s", got, status, r)
	}
	return r
}

// try runs a bash script, and returns its exit status too.
func (f folder) try(script string) (result, int) {
	f.t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(f.t.Context(), "bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", script)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = f.dir, f.env, &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		check(f.t, err)
	}
	return result{f.t, script, stdout.String(), stderr.String()}, cmd.ProcessState.ExitCode()
}

// value returns the one line that a script prints.
func (f folder) value(script string) string {
	f.t.Helper()
	return strings.TrimSpace(f.run(exitClean, script).stdout)
}

func (r result) String() string {
	return fmt.Sprintf("%s\nstdout:\n%s\nstderr:\n%s", strings.TrimSpace(r.script), r.stdout, r.stderr)
}

// says checks that each text is in one of the streams.
func (r result) says(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.stdout+r.stderr, text) {
			r.t.Errorf("no %q in the output of %s", text, r)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
