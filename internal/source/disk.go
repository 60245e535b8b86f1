package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lelint/lelint/internal/confine"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 16 << 20

// A disk is a file system that is addressed by absolute paths.
type disk struct{ fsys fs.FS }

// nameOf turns /a/b into a/b, and C:\a into C:/a.
func nameOf(path string) string {
	return cmp.Or(strings.TrimPrefix(filepath.ToSlash(path), "/"), ".")
}

func (d disk) stat(path string) (fs.FileInfo, error) { return fs.Stat(d.fsys, nameOf(path)) }

func (d disk) readDir(dir string) ([]fs.DirEntry, error) { return fs.ReadDir(d.fsys, nameOf(dir)) }

// exists is true of a broken link too.
func (d disk) exists(path string) bool {
	_, err := fs.Lstat(d.fsys, nameOf(path))
	return err == nil
}

func (d disk) isFile(path string) bool {
	info, err := d.stat(path)
	return err == nil && !info.IsDir()
}

// readFile refuses pipes and devices, which could block for ever, and files over the limit.
func (d disk) readFile(path string) ([]byte, error) {
	info, err := d.stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)
	}
	return fs.ReadFile(d.fsys, nameOf(path))
}

// OS returns the operating system's files, for [Options]. Unlike os.DirFS("/"),
// it reaches every Windows volume, and names that are not UTF-8.
func OS() fs.FS { return osFS{} }

type osFS struct{}

// pathOf undoes nameOf.
func pathOf(name string) string {
	path := filepath.FromSlash(name)
	if filepath.VolumeName(path) != "" {
		return path
	}
	return string(filepath.Separator) + path
}

func (osFS) Open(name string) (fs.File, error)          { return os.Open(pathOf(name)) }
func (osFS) Stat(name string) (fs.FileInfo, error)      { return os.Stat(pathOf(name)) }
func (osFS) Lstat(name string) (fs.FileInfo, error)     { return os.Lstat(pathOf(name)) }
func (osFS) ReadLink(name string) (string, error)       { return os.Readlink(pathOf(name)) }
func (osFS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(pathOf(name)) }
func (osFS) ReadFile(name string) ([]byte, error)       { return os.ReadFile(pathOf(name)) }

// Within is OS, but follows no link from the area to a place outside it. A path that is outside as it is
// written is read as the go command would: only a go.mod or a go.work file can name one, or lie there.
func Within(area confine.Area) fs.FS { return confinedFS{area: area} }

type confinedFS struct {
	osFS
	area confine.Area
}

func (c confinedFS) Open(name string) (fs.File, error) {
	if path := pathOf(name); c.area.Spells(path) {
		return c.area.Open(path)
	}
	return c.osFS.Open(name)
}

func (c confinedFS) ReadFile(name string) ([]byte, error) {
	if path := pathOf(name); c.area.Spells(path) {
		return c.area.ReadFile(path)
	}
	return c.osFS.ReadFile(name)
}

// Redirected returns files in which each absolute path stands for the one that redirect gives.
func Redirected(fsys fs.FS, redirect func(path string) string) fs.FS {
	return redirectedFS{fsys, redirect}
}

type redirectedFS struct {
	fsys     fs.FS
	redirect func(string) string
}

func (r redirectedFS) target(name string) string { return nameOf(r.redirect(pathOf(name))) }

func (r redirectedFS) Open(name string) (fs.File, error)     { return r.fsys.Open(r.target(name)) }
func (r redirectedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(r.fsys, r.target(name)) }
func (r redirectedFS) Lstat(name string) (fs.FileInfo, error) {
	return fs.Lstat(r.fsys, r.target(name))
}
func (r redirectedFS) ReadLink(name string) (string, error) {
	return fs.ReadLink(r.fsys, r.target(name))
}
func (r redirectedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	return fs.ReadDir(r.fsys, r.target(name))
}
func (r redirectedFS) ReadFile(name string) ([]byte, error) {
	return fs.ReadFile(r.fsys, r.target(name))
}
