//go:build unix

package cli

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// An interrupter sends Ctrl-C when it is told that the first file is fixed.
type interrupter struct {
	strings.Builder
	t *testing.T
}

func (w *interrupter) Write(text []byte) (int, error) {
	if w.Len() == 0 {
		delivered := make(chan os.Signal, 1)
		signal.Notify(delivered, os.Interrupt)
		must(w.t, syscall.Kill(os.Getpid(), syscall.SIGINT))
		<-delivered
		signal.Stop(delivered) // which waits until every channel has it
	}
	return w.Builder.Write(text)
}

func TestInterruptedFixHarmsNoFile(t *testing.T) {
	dir := files{"a/main.go": scaffold, "b/main.go": scaffold}.write(t)
	stderr := &interrupter{t: t}
	status := Run(Process{Args: []string{"-fix"}, Dir: dir, Stdout: io.Discard, Stderr: stderr})
	result{status: status, stderr: stderr.String()}.expect(t, 2, "", "interrupted")
	lelint(dir, "./a").expect(t, 0, "", "no findings")
	if text, _ := os.ReadFile(filepath.Join(dir, "b", "main.go")); string(text) != scaffold {
		t.Errorf("the second file is now %q", text)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "*", "*")); len(left) != 2 {
		t.Errorf("the files are now %q", left)
	}
}

func TestLinksAndSpecialFiles(t *testing.T) {
	dir := files{"main.go": scaffold, "sub/a.go": "package sub\n"}.write(t)
	must(t, os.Symlink("..", filepath.Join(dir, "sub", "up")))
	lelint(dir).expect(t, 1, "", "1 site in 2 packages")

	must(t, os.Symlink("loop.go", filepath.Join(dir, "sub", "loop.go")))
	must(t, syscall.Mkfifo(filepath.Join(dir, "sub", "pipe.go"), 0o644))
	r := lelint(dir)
	r.expect(t, 2, "(releaseoncancel)", "sub/loop.go: too many levels")
	r.expect(t, 2, "", "sub/pipe.go: not a regular file")
}

func TestInterruptedSinceLeavesNoCopy(t *testing.T) {
	dir, tools, temporary := changed(t, files{"main.go": scaffold}, nil), t.TempDir(), t.TempDir()
	git, err := exec.LookPath("git")
	must(t, err)
	script := "#!/bin/sh\nif [ $1 = ls-tree ]; then kill -INT $PPID; fi\nexec '" + git + "' \"$@\"\n"
	must(t, os.WriteFile(filepath.Join(tools, "git"), []byte(script), 0o755))
	t.Setenv("PATH", tools)
	t.Setenv("TMPDIR", temporary)
	lelint(dir, "-since", "HEAD").expect(t, 2, "", "interrupted")
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%s is left", left[0].Name())
	}
}

func TestSinceInALinkToASubfolder(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(filepath.Join(changed(t, files{"cmd/main.go": scaffold}, nil), "cmd"), link))
	lelint(link, "-since", "HEAD").expect(t, 0, "", "(and 2 from before)")
}
