package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/lelint/lelint/internal/confine"
)

// readable returns where Go files may be read: in the repository, and in the folders that the patterns name.
func (a *analysis) readable() confine.Area {
	dirs := []string{confine.RepositoryOf(a.opts.home)}
	for _, dir := range a.patternDirs() {
		dirs = append(dirs, confine.Around(dir)...)
	}
	return confine.New(dirs...)
}

// writable is less than readable: to name a link in the repository is not to ask that files outside it be changed.
func (a *analysis) writable() confine.Area {
	roots := []string{confine.RepositoryOf(a.opts.home)}
	own := confine.New(roots...)
	for _, dir := range a.patternDirs() {
		if !own.Spells(dir) {
			roots = append(roots, confine.RepositoryOf(dir))
		}
	}
	return confine.New(roots...)
}

// patternDirs returns the folder that each pattern starts at. Import paths have none.
func (a *analysis) patternDirs() (dirs []string) {
	for _, pattern := range a.opts.patterns {
		if dir := a.patternDir(pattern); dir != "" {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func (p *Process) patternDir(pattern string) string {
	if fixed, _, isWild := strings.Cut(pattern, "..."); isWild {
		pattern = filepath.Dir(fixed + "x")
	}
	path := filepath.Clean(p.absolute(pattern))
	switch info, err := os.Stat(path); {
	case err != nil:
		return ""
	case info.IsDir():
		return path
	}
	return filepath.Dir(path)
}

// inRepository resolves a working directory that is a link into the middle of a git repository.
// As it is spelt, neither the module nor the repository would be above it.
func inRepository(dir string) string {
	target, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return dir
	}
	root := confine.RepositoryOf(target)
	if spelt, _ := filepath.EvalSymlinks(confine.RepositoryOf(dir)); spelt != root && has(root, ".git") {
		return target
	}
	return dir
}
