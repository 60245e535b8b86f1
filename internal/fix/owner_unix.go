//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner stops a fix run as root, as in a container, from taking the file
// from its owner. Other users may not give a file away, which is no reason to fail.
func keepOwner(temp *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = temp.Chown(int(stat.Uid), int(stat.Gid))
	}
}
