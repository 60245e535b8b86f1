package source

import (
	"bytes"
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A tree is the directories, modules and workspaces on disk, each read once.
type tree struct {
	disk
	tags       []string
	cgo        bool
	goWork     string // the value of GOWORK
	report     func(Problem)
	entries    map[string][]fs.DirEntry
	modules    map[string]*module // by any directory in them
	workspaces map[string]*workspace
	// templates lists the go.mod files of the modules that a walk has left out.
	templates []string
}

func newTree(opts Options, report func(Problem)) *tree {
	t := &tree{
		disk: disk{opts.FS}, tags: opts.Tags, cgo: true, report: report,
		entries: map[string][]fs.DirEntry{}, modules: map[string]*module{}, workspaces: map[string]*workspace{},
	}
	if opts.Getenv != nil {
		t.goWork, t.cgo = opts.Getenv("GOWORK"), opts.Getenv("CGO_ENABLED") != "0"
		if len(t.tags) == 0 {
			t.tags = tagsIn(opts.Getenv("GOFLAGS"))
		}
	}
	return t
}

// tagsIn returns the build tags in a value of GOFLAGS.
func tagsIn(flags string) (tags []string) {
	// A flag in quotes may have spaces, which also separate tags.
	for _, flag := range regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`).FindAllString(flags, -1) {
		if list, isTags := strings.CutPrefix(strings.TrimLeft(strings.Trim(flag, `"'`), "-"), "tags="); isTags {
			tags = strings.Fields(strings.ReplaceAll(list, ",", " "))
		}
	}
	return tags
}

func (t *tree) entriesOf(dir string) []fs.DirEntry {
	entries, ok := t.entries[dir]
	if !ok {
		var err error
		if entries, err = t.readDir(dir); err != nil {
			t.report(*problemAt(dir, err))
		}
		t.entries[dir] = entries
	}
	return entries
}

// hidden reports whether the go command passes over a file or directory of this name.
func hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func (t *tree) goFiles(dir string) []string {
	var files []string
	for _, entry := range t.entriesOf(dir) {
		if name := entry.Name(); !entry.IsDir() && !hidden(name) && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

func (t *tree) list(dir string) listing {
	mod := t.moduleOf(dir)
	folder := mod.folder(dir)
	graph := t.graphOf(mod)
	return listing{
		importPath: path.Join(mod.path, folder), folder: folder, goVersion: mod.goVersion(), files: t.goFiles(dir),
		includes: t.constraints(mod), versions: graph.versions,
		ownDir: func(importPath string) string { return t.ownDir(graph, importPath) },
	}
}

// constraints returns the test of build constraints, for a Go as new as the module needs.
func (t *tree) constraints(mod *module) func(string, []byte) bool {
	base := build.Default
	base.BuildTags, base.CgoEnabled = t.tags, t.cgo
	base.ReleaseTags = slices.Clone(base.ReleaseTags)
	for minor := len(base.ReleaseTags) + 1; minor <= min(mod.goMinor, 1000); minor++ {
		base.ReleaseTags = append(base.ReleaseTags, fmt.Sprintf("go1.%d", minor))
	}
	return func(path string, text []byte) bool {
		context := base
		context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil }
		match, err := context.MatchFile(filepath.Split(path))
		return match || err != nil // the parser words the error better
	}
}

// ownDir returns the directory of an imported package, if it is in one of the own modules.
func (t *tree) ownDir(g *graph, importPath string) string {
	dir, known := g.resolved[importPath]
	if known {
		return dir
	}
	for prefix := importPath; prefix != "." && prefix != "/" && dir == ""; prefix = path.Dir(prefix) {
		root, own := g.own[prefix]
		if !own {
			continue
		}
		// A nested module that is not own source is a dependency like any other.
		candidate := filepath.Join(root, filepath.FromSlash(importPath[len(prefix):]))
		if info, err := t.stat(candidate); err == nil && info.IsDir() && t.moduleOf(candidate).dir == root {
			dir = candidate
		}
	}
	g.resolved[importPath] = dir
	return dir
}
