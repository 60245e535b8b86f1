package revision

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// This file deals with the files that git ignores. No revision has them, though a chart may
// not render without its downloaded dependencies, nor a package compile without its generated code.

func listIgnored(root string) (map[string]bool, error) {
	listing, err := git(root, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(listing, "\x00") {
		if name != "" {
			ignored[strings.TrimSuffix(name, "/")] = true
		}
	}
	return ignored, err
}

// Ignores reports whether git is told to ignore an absolute path in the working tree.
func (c *Copy) Ignores(file string) bool {
	inside, err := filepath.Rel(c.Root, file)
	if err != nil || !filepath.IsLocal(inside) {
		return false
	}
	for name := filepath.ToSlash(inside); name != "."; name = path.Dir(name) {
		if c.ignored[name] {
			return true
		}
	}
	return false
}

// copyIgnored adds the ignored sources that the revision lacks. One that cannot be read is for the run on the working tree to report.
func (c *Copy) copyIgnored(need func(string) Need) error {
	target, err := os.OpenRoot(c.Dir)
	if err != nil {
		return err
	}
	working := os.DirFS(c.Root)
	visit := func(name string, entry fs.DirEntry, err error) error {
		switch isReadable := err == nil; {
		case !isReadable:
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && isSource(name) && need(name) == NeedsText:
			_ = copyIfAbsent(working, target, name)
		}
		return nil
	}
	for name := range c.ignored {
		// A walk would follow a link that it starts at, such as Bazel's to its cache.
		if info, err := fs.Lstat(working, name); err == nil && info.Mode()&fs.ModeSymlink == 0 {
			_ = fs.WalkDir(working, name, visit) // visit returns no error
		}
	}
	return target.Close()
}

// isSource tells code, manifests and packed charts from binaries, keys and logs.
func isSource(name string) bool {
	return slices.Contains([]string{".go", ".mod", ".work", ".yaml", ".yml", ".json", ".tpl", ".tgz"}, path.Ext(name))
}

func copyIfAbsent(from fs.FS, to *os.Root, name string) error {
	if _, err := to.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	if err := to.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	return to.WriteFile(name, text, 0o600)
}
