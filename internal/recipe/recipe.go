// Package recipe reads how a repository builds its binaries and images, from
// Dockerfiles, Makefiles and the settings of ko and GoReleaser, and works out
// which process a container of such an image starts.
//
// Nothing is run. Text that depends on the machine or the moment, such as
// $(shell git describe), has [Unknown] in its place. Recipes are evidence and not
// input: one that cannot be read or parsed is just missing.
//
// All paths of the repository are those of an [fs.FS], which keeps reading inside it.
package recipe

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Unknown stands for text that is not known.
const Unknown = "\uFFFD"

// maxFileSize is the size of the largest recipe or script that is read.
const maxFileSize = 1 << 18

// A Book is what a repository's recipes say.
type Book struct {
	Images []*Image
	// Binaries has, for each name that a binary is built under, the folders of the packages that it is built from.
	Binaries map[string][]string

	fsys fs.FS
	// packages has the folder of each main package, by import path.
	packages map[string]string
	// builds are the known ways in which each Dockerfile is built.
	builds map[string][]imageBuild
}

// Read reads the recipes in and below the folder top, and those that lie directly in the folders above it.
// packages has the folder of each main package, by import path.
func Read(fsys fs.FS, top string, packages map[string]string) *Book {
	b := &Book{Binaries: map[string][]string{}, fsys: fsys, packages: packages, builds: map[string][]imageBuild{}}
	files := b.list(top, true)
	for dir := top; dir != "."; {
		dir = path.Dir(dir)
		files = append(files, b.list(dir, false)...)
	}
	var dockerfiles []string
	for _, file := range files {
		switch kindOf(path.Base(file)) {
		case makefileKind:
			b.readMakefile(file)
		case goReleaserKind:
			b.readGoReleaser(file)
		case koKind:
			b.readKo(file)
		case dockerfileKind:
			dockerfiles = append(dockerfiles, file)
		}
	}
	// The others say with which arguments these are built.
	for _, file := range dockerfiles {
		b.readDockerfile(file)
	}
	return b
}

type kind int

const (
	otherKind kind = iota
	dockerfileKind
	makefileKind
	goReleaserKind
	koKind
)

func kindOf(name string) kind {
	name = strings.ToLower(name)
	ext := path.Ext(name)
	isYAML := ext == ".yaml" || ext == ".yml"
	switch {
	case name == "makefile" || name == "gnumakefile":
		return makefileKind
	case isYAML && strings.HasPrefix(strings.TrimPrefix(name, "."), "goreleaser"):
		return goReleaserKind
	case name == ".ko.yaml":
		return koKind
	case !strings.Contains(name, "dockerfile") && !strings.Contains(name, "containerfile"):
		return otherKind
	case isYAML || slices.Contains([]string{".go", ".sh", ".py", ".md", ".txt", ".json", ".dockerignore", ".tmpl", ".tpl"}, ext):
		return otherKind
	}
	return dockerfileKind
}

// list returns the recipes in a folder.
func (b *Book) list(dir string, deep bool) (files []string) {
	entries, _ := fs.ReadDir(b.fsys, dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() && deep && mayHoldRecipes(name):
			files = append(files, b.list(path.Join(dir, name), true)...)
		case !entry.IsDir() && kindOf(name) != otherKind:
			files = append(files, path.Join(dir, name))
		}
	}
	return files
}

func mayHoldRecipes(folder string) bool {
	if strings.HasPrefix(folder, ".") {
		return folder == ".docker"
	}
	return !slices.Contains([]string{"vendor", "testdata", "node_modules"}, folder)
}

// text returns what a regular file holds, or "".
func (b *Book) text(file string) string {
	// Opening a named pipe would block.
	if info, err := fs.Stat(b.fsys, file); err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return ""
	}
	opened, err := b.fsys.Open(file)
	if err != nil {
		return ""
	}
	defer func() { _ = opened.Close() }()
	text, _ := io.ReadAll(io.LimitReader(opened, maxFileSize))
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// isPackage reports whether a folder has Go source.
func (b *Book) isPackage(dir string) bool {
	entries, _ := fs.ReadDir(b.fsys, dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return path.Ext(entry.Name()) == ".go" })
}

func (b *Book) addBinary(name, pkg string) {
	if pkg != "" && isKnown(name) && !slices.Contains(b.Binaries[name], pkg) {
		b.Binaries[name] = append(b.Binaries[name], pkg)
	}
}

func isKnown(text string) bool { return !strings.Contains(text, Unknown) }

// resolve returns a path as seen from a folder.
func resolve(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// below returns a path relative to a folder that it is, or is in.
func below(dir, name string) (string, bool) {
	if name == dir {
		return ".", true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}
