package fix

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/confine"
)

func create(t *testing.T, path, content string, mode fs.FileMode) {
	t.Helper()
	if err := errors.Join(os.WriteFile(path, []byte(content), mode), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
}

func lstat(t *testing.T, path string) fs.FileInfo {
	t.Helper()
	info, err := os.Lstat(path)
	if err != nil {
		t.Fatal(err)
	}
	return info
}

// wantOnlyFile checks the content of path, and that nothing was left beside it.
func wantOnlyFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q, %v; want %q", got, err, want)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the directory holds %v, %v; want one file", entries, err)
	}
}

func TestWriteKeepsMode(t *testing.T) {
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o755} {
		path := filepath.Join(t.TempDir(), "a.go")
		create(t, path, "old", mode)
		want := lstat(t, path).Mode()
		if err := Write(confine.New(filepath.Dir(path)), path, []byte("old"), []byte("new")); err != nil {
			t.Fatal(err)
		}
		wantOnlyFile(t, path, "new")
		if got := lstat(t, path).Mode(); got != want {
			t.Errorf("mode %v became %v", want, got)
		}
	}
}

func TestWriteFollowsSymlink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "a.go"), filepath.Join(t.TempDir(), "link.go")
	create(t, target, "old", 0o644)
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := Write(confine.New(filepath.Dir(link), filepath.Dir(target)), link, []byte("old"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	wantOnlyFile(t, target, "new")
	if lstat(t, link).Mode()&fs.ModeSymlink == 0 {
		t.Error("the link was replaced")
	}
}

func TestWriteRefusesALinkThatLeadsOutside(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "a.go"), filepath.Join(t.TempDir(), "link.go")
	create(t, target, "old", 0o644)
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := Write(confine.New(filepath.Dir(link)), link, []byte("old"), []byte("new")); !errors.Is(err, confine.ErrOutside) {
		t.Errorf("got %v", err)
	}
	wantOnlyFile(t, target, "old")
}

func TestWriteRefuses(t *testing.T) {
	for reason, file := range map[string]struct {
		content string
		mode    fs.FileMode
	}{
		"has changed": {"edited", 0o644},
		"read-only":   {"old", 0o444},
	} {
		path := filepath.Join(t.TempDir(), "a.go")
		create(t, path, file.content, file.mode)
		if err := Write(confine.New(filepath.Dir(path)), path, []byte("old"), []byte("new")); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want an error with %q", err, reason)
		}
		wantOnlyFile(t, path, file.content)
	}
}

func TestWriteNeedsAnExistingFile(t *testing.T) {
	dir := t.TempDir()
	if err := Write(confine.New(dir), filepath.Join(dir, "gone.go"), nil, nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
	if err := Write(confine.New(dir), dir, nil, nil); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v for a directory", err)
	}
}
