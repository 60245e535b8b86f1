package manifest

import (
	"io/fs"
	"path/filepath"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// stagedFS is the file system that kustomize sees. It serves only what was
// staged, so nothing unchecked can be read, and nothing is written to disk.
type stagedFS struct {
	filesys.FileSystem // empty, for the methods that a build does not use

	// One file can be staged in several roles. The earlier role wins.
	kustomizations, files, data map[string][]byte
	// dirs gives the folder of a kustomization by each path that leads to it.
	dirs map[string]string
}

func newStagedFS() stagedFS {
	return stagedFS{
		FileSystem:     filesys.MakeFsInMemory(),
		kustomizations: map[string][]byte{},
		files:          map[string][]byte{},
		data:           map[string][]byte{},
		dirs:           map[string]string{},
	}
}

// ReadFile implements filesys.FileSystem.
func (f stagedFS) ReadFile(path string) ([]byte, error) {
	for _, staged := range []map[string][]byte{f.kustomizations, f.files, f.data} {
		if text, ok := staged[filepath.Clean(path)]; ok {
			return text, nil
		}
	}
	return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
}

// CleanedAbs implements filesys.FileSystem, naming directories as staging does.
func (f stagedFS) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	if dir, ok := f.dirs[filepath.Clean(path)]; ok {
		return filesys.ConfirmedDir(dir), "", nil
	}
	_, err := f.ReadFile(path)
	return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), err
}
