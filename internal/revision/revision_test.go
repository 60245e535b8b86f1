package revision

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// shell runs a script in a new folder, and returns that.
func shell(t *testing.T, script string) string {
	t.Helper()
	for _, tool := range []string{"git", "sh"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	const commit = "commit() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm change; }\n"
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", commit+script)
	cmd.Dir = t.TempDir()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return cmd.Dir
}

func export(t *testing.T, dir, ref string) *Copy {
	t.Helper()
	c, err := Export(dir, ref, func(path string) Need {
		switch path {
		case "unwanted":
			return NeedsNothing
		case "logo.png":
			return NeedsName
		}
		return NeedsText
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Remove(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func TestExport(t *testing.T) {
	dir := shell(t, `
mkdir library; (cd library; git init -q; echo inner >file; commit)
mkdir shop; cd shop; git init -q; git submodule -q add ../library
mkdir 'a é'; echo old >'a é/file'; : >empty; echo no >unwanted; echo big >logo.png; ln -s 'a é/file' link
echo '* export-ignore' >.gitattributes; echo /build >.gitignore; commit
echo new >'a é/file'; echo new >added; commit
mkdir build; echo built >build/all.yaml; echo secret >build/key`)
	c := export(t, filepath.Join(dir, "shop", "a é"), "HEAD~")
	for name, want := range map[string]string{"a é/file": "old\n", "link": "old\n", "empty": "", "logo.png": "", "build/all.yaml": "built\n", "library/file": "inner\n"} {
		if got, err := os.ReadFile(c.Counterpart(filepath.Join(dir, "shop", name))); err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"added", "unwanted", "build/key"} {
		if _, err := os.Lstat(filepath.Join(c.Dir, name)); err == nil {
			t.Errorf("%s is in the copy", name)
		}
	}
	for name, want := range map[string]bool{"added": false, "library/file": false, "..": false, "build/all.yaml": true} {
		if got := c.Ignores(filepath.Join(c.Root, name)); got != want {
			t.Errorf("Ignores(%s) = %t", name, got)
		}
	}
}

func TestPartialCloneFetchesOnce(t *testing.T) {
	dir := shell(t, `
mkdir whole; cd whole; git init -q; git config uploadpack.allowFilter true
for age in old new; do for name in a b c; do echo $age $name >$name; done; commit; done
cd ..; git clone -q --filter=blob:none "file://$PWD/whole" partial`)
	packs := func() int {
		found, _ := filepath.Glob(filepath.Join(dir, "partial", ".git", "objects", "pack", "*.pack"))
		return len(found)
	}
	before := packs()
	c := export(t, filepath.Join(dir, "partial"), "HEAD~")
	if got, err := os.ReadFile(filepath.Join(c.Dir, "c")); string(got) != "old c\n" || packs() != before+1 {
		t.Errorf("got %q, %v, after %d fetches", got, err, packs()-before)
	}
}

func TestBeforeTheFirstCommit(t *testing.T) {
	c := export(t, shell(t, "git init -q; echo a >file"), "HEAD")
	if entries, err := os.ReadDir(c.Dir); err != nil || len(entries) != 1 {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestFailuresNameTheCause(t *testing.T) {
	dir := shell(t, `
mkdir plain whole; cd whole; git init -q; echo a >file; commit; echo b >file; commit
cd ..; git clone -q --depth 1 "file://$PWD/whole" shallow
mkdir whole/sub; ln -s whole/sub link`)
	t.Setenv("GIT_CEILING_DIRECTORIES", dir)
	t.Setenv("LC_ALL", "C")
	for _, c := range []struct{ folder, ref, want string }{
		{"plain", "HEAD", "not a git repository"},
		{"whole", "nowhere", "no such revision"},
		{"whole", "--all", "no such revision"},
		{"shallow", "HEAD~", "shallow clone"},
		{"link", "HEAD", "a link into the middle"},
	} {
		if _, err := Export(filepath.Join(dir, c.folder), c.ref, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %s: got %v", c.folder, c.ref, err)
		}
	}
}
