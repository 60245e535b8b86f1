//go:build unix

package fix

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/lelint/lelint/internal/confine"
)

func TestWriteKeepsOwner(t *testing.T) {
	const user, group = 1234, 5678
	path := filepath.Join(t.TempDir(), "a.go")
	create(t, path, "old", 0o644)
	if err := os.Chown(path, user, group); err != nil {
		t.Skip("only root can give a file away:", err)
	}
	if err := Write(confine.New(filepath.Dir(path)), path, []byte("old"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	if stat := lstat(t, path).Sys().(*syscall.Stat_t); stat.Uid != user || stat.Gid != group {
		t.Errorf("the owner became %d:%d", stat.Uid, stat.Gid)
	}
}
