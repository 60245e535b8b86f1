package fix

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestDiff(t *testing.T) {
	want := "--- a/cmd/a.go\n+++ b/cmd/a.go\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"
	if got := Diff("cmd/a.go", []byte("a\nb\n"), []byte("a\nc\n")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Diff("a.go", []byte("a\n"), []byte("a\n")); got != "" {
		t.Errorf("got %q for equal content", got)
	}
}

func TestDiffIsAcceptedByTools(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such file names, and its tools convert line endings")
	}
	gap := strings.Repeat("same\n", 20)
	for _, command := range [][]string{{"git", "-c", "core.autocrlf=false", "apply"}, {"patch", "-p1"}} {
		for name, test := range map[string]struct{ before, after string }{
			"hunks.go":           {"a\n" + gap + "b\n" + gap + "c\n", "a\nnew\n" + gap + gap + "d\n"},
			"crlf.go":            {"\ufeffa\r\nb\r\n", "\ufeffa\r\nc\r\nb\r\n"},
			"unterminated.go":    {"a\nb", "a\nb\nc\n"},
			"with space.go":      {"a\n", "b\n"},
			"café au lait.go":    {"a\n", "b\n"},
			"odd\t\"\\\nname.go": {"a\n", "b\n"},
		} {
			t.Run(command[0]+"/"+name, func(t *testing.T) {
				if _, err := exec.LookPath(command[0]); err != nil {
					t.Skip(err)
				}
				path := filepath.Join(t.TempDir(), name)
				create(t, path, test.before, 0o644)

				tool := exec.CommandContext(t.Context(), command[0], command[1:]...)
				tool.Dir = filepath.Dir(path)
				tool.Stdin = strings.NewReader(Diff(name, []byte(test.before), []byte(test.after)))
				if out, err := tool.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
				wantOnlyFile(t, path, test.after)
			})
		}
	}
}
