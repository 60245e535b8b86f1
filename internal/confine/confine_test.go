package confine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// create makes files that hold their own names, in a new folder.
func create(t *testing.T, names ...string) string {
	t.Helper()
	top := t.TempDir()
	for _, name := range names {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o750))
		must(t, os.WriteFile(filepath.Join(top, name), []byte(name), 0o600))
	}
	return top
}

func TestOnlyWhatEndsInsideIsRead(t *testing.T) {
	top := create(t, "repo/a", "named/b", "repo2/c")
	for link, target := range map[string]string{
		"near": "a", "absolute": filepath.Join(top, "repo", "a"), "back": "../repo/a", "toNamed": "../named/b",
		"out": "../repo2/c", "outDir": "../repo2", "outGone": "../repo2/gone", "gone": "nothing", "../alias": "repo", "namedDir": "../named",
	} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(top, "repo", link)); err != nil {
			t.Skip(err)
		}
	}
	for _, spelling := range []string{"repo", "alias"} {
		repo := filepath.Join(top, spelling)
		area := New(repo, filepath.Join(top, "named"))
		for name, want := range map[string]string{"a": "repo/a", "near": "repo/a", "absolute": "repo/a", "back": "repo/a", "toNamed": "named/b"} {
			if got, err := fs.ReadFile(area.FS(repo), name); string(got) != want {
				t.Errorf("%s/%s: got %q, %v; want %q", spelling, name, got, err, want)
			}
		}
		for name, want := range map[string]error{
			"out": ErrOutside, "outDir/c": ErrOutside, "outGone": ErrOutside, "../repo2/c": ErrOutside, "gone": fs.ErrNotExist, "namedDir/gone": fs.ErrNotExist,
		} {
			if got, err := area.ReadFile(filepath.Join(repo, name)); !errors.Is(err, want) {
				t.Errorf("%s/%s: got %q, %v; want %v", spelling, name, got, err, want)
			}
		}
		if entries, err := area.ReadDir(filepath.Join(repo, "outDir")); !errors.Is(err, ErrOutside) {
			t.Errorf("got %v, %v for a linked folder", entries, err)
		}
	}
}

func TestRepositoryOf(t *testing.T) {
	top := create(t, "clone/.git", "clone/a/go.mod", "work/go.work", "work/a/go.mod", "module/go.mod")
	for dir, want := range map[string]string{"clone/a": "clone", "work/a": "work", "module/a/b": "module", "loose/a": "loose/a"} {
		if got := RepositoryOf(filepath.Join(top, dir)); got != filepath.Join(top, want) {
			t.Errorf("%s: got %s, want %s", dir, got, want)
		}
	}
}
