// Package confine keeps file access inside the repository and the folders that the user has named.
//
// A repository can spell any path, in a kustomization, a chart or a link, and lelint
// prints what it reads. So each such path is opened through an [os.Root]. A Root
// alone would also refuse a link that is absolute, or that leaves and comes back;
// an [Area] allows those where they end inside.
package confine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// ErrOutside is the cause of an error for a path that is not in an Area.
var ErrOutside = errors.New("it leads outside the repository")

// An Area is some folders with all that lies below them. Its methods take absolute paths.
type Area struct{ dirs []string }

// New returns the area of some absolute folders, which may themselves be links.
func New(dirs ...string) Area {
	var all []string
	for _, dir := range dirs {
		if slices.Contains(all, dir) {
			continue
		}
		all = append(all, dir)
		if target, err := filepath.EvalSymlinks(dir); err == nil && !slices.Contains(all, target) {
			all = append(all, target)
		}
	}
	return Area{all}
}

// RepositoryOf returns the root of the repository that holds a folder: the nearest with a .git.
// In an unpacked archive it is the nearest with a go.work, or else with a go.mod, or else the folder itself.
func RepositoryOf(dir string) string {
	for _, marker := range []string{".git", "go.work", "go.mod"} {
		for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
			if _, err := os.Lstat(filepath.Join(above, marker)); err == nil {
				return above
			}
		}
	}
	return dir
}

// Around returns what a user opens up by naming a folder: itself, and the repository that it is or leads into.
func Around(dir string) []string {
	dirs := []string{RepositoryOf(dir), dir}
	if target, err := filepath.EvalSymlinks(dir); err == nil && target != dir {
		dirs = append(dirs, RepositoryOf(target))
	}
	return dirs
}

// Spells reports whether a path is in the area as it is written, wherever its links lead.
func (a Area) Spells(path string) bool {
	_, _, ok := a.split(path)
	return ok
}

// split returns the first folder that spells a path, and the rest of the path.
func (a Area) split(path string) (dir, name string, ok bool) {
	for _, dir := range a.dirs {
		if name, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(name) {
			return dir, name, true
		}
	}
	return "", "", false
}

// Locate returns the Root that holds a file, which the caller must close, and the file's name there without any link.
func (a Area) Locate(path string) (root *os.Root, name string, err error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, "", err
	}
	dir, name, ok := a.split(target)
	if !ok {
		return nil, "", outside(path)
	}
	root, err = os.OpenRoot(dir)
	return root, name, err
}

func outside(path string) error { return &fs.PathError{Op: "open", Path: path, Err: ErrOutside} }

// within calls a method of the Root that holds a path.
func within[T any](a Area, path string, method func(*os.Root, string) (T, error)) (result T, err error) {
	dir, name, ok := a.split(path)
	if !ok {
		return result, outside(path)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return result, err
	}
	defer func() { _ = root.Close() }()
	result, err = method(root, name)
	// Package os does not export the error for a link that escapes. All others are the system's.
	if _, isSystem := errors.AsType[syscall.Errno](err); err == nil || isSystem {
		return result, err
	}
	other, name, err := a.Locate(path)
	if errors.Is(err, fs.ErrNotExist) && a.lacks(path) {
		return result, err
	} else if err != nil {
		return result, outside(path) // whether anything is there is not for a report to say
	}
	defer func() { _ = other.Close() }()
	return method(other, name)
}

// lacks reports whether a path's folder leads inside, and has no entry of that name.
func (a Area) lacks(path string) bool {
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil || !a.Spells(dir) {
		return false
	}
	_, err = os.Lstat(path)
	return err != nil
}

// Open is as [os.Open].
func (a Area) Open(path string) (*os.File, error) { return within(a, path, (*os.Root).Open) }

// Stat is as [os.Stat].
func (a Area) Stat(path string) (fs.FileInfo, error) { return within(a, path, (*os.Root).Stat) }

// Lstat is as [os.Lstat].
func (a Area) Lstat(path string) (fs.FileInfo, error) { return within(a, path, (*os.Root).Lstat) }

// ReadFile is as [os.ReadFile].
func (a Area) ReadFile(path string) ([]byte, error) { return within(a, path, (*os.Root).ReadFile) }

// ReadDir is as [os.ReadDir].
func (a Area) ReadDir(path string) ([]fs.DirEntry, error) {
	// A folder that is opened in a Root would stat each of its entries. Names and types tell nothing of a file's text.
	if _, err := a.Stat(path); err != nil {
		return nil, err
	}
	return os.ReadDir(path)
}

// FS returns the files below a folder of the area. Their links may lead anywhere in the area.
func (a Area) FS(dir string) fs.FS { return subtree{a, dir} }

type subtree struct {
	area Area
	dir  string
}

// inSubtree calls a method of the area, and names the file in an error as package fs does.
func inSubtree[T any](s subtree, name string, method func(path string) (T, error)) (T, error) {
	result, err := method(filepath.Join(s.dir, filepath.FromSlash(name)))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = &fs.PathError{Op: failure.Op, Path: name, Err: failure.Err}
	}
	return result, err
}

func (s subtree) Open(name string) (fs.File, error)     { return inSubtree(s, name, s.area.Open) }
func (s subtree) Stat(name string) (fs.FileInfo, error) { return inSubtree(s, name, s.area.Stat) }
func (s subtree) ReadDir(name string) ([]fs.DirEntry, error) {
	return inSubtree(s, name, s.area.ReadDir)
}
