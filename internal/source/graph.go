package source

import (
	"io/fs"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/lelint/lelint/internal/knowledge"
)

// A workspace is a go.work file.
type workspace struct {
	dir     string
	uses    []string
	replace []*modfile.Replace
}

// A graph is what a module is built with, after its workspace and replace directives.
type graph struct {
	own      map[string]string // the directories of own modules, by module path
	versions map[string]string // of the libraries, by module path
	resolved map[string]string // what ownDir has returned, by import path
}

// OwnModules returns, by module path, the directories of the module that holds
// dir and of the others that are own source to it.
func OwnModules(fsys fs.FS, dir string) map[string]string {
	t := newTree(Options{FS: fsys}, func(Problem) {})
	return t.graphOf(t.moduleOf(dir)).own
}

// workspaceOf returns the workspace that uses the module, or nil.
func (t *tree) workspaceOf(mod *module) *workspace {
	path := t.goWork
	for dir := mod.dir; path == "" || path == "auto"; dir = filepath.Dir(dir) {
		if candidate := filepath.Join(dir, "go.work"); t.isFile(candidate) {
			path = candidate
		} else if dir == filepath.Dir(dir) {
			return nil
		}
	}
	if path == "off" {
		return nil
	}
	if t.workspaces[path] == nil {
		t.workspaces[path] = t.readWorkspace(path)
	}
	if work := t.workspaces[path]; slices.Contains(work.uses, mod.dir) {
		return work
	}
	return nil
}

func (t *tree) readWorkspace(path string) *workspace {
	work := &workspace{dir: filepath.Dir(path)}
	text, err := t.readModFile(path)
	var file *modfile.WorkFile
	if err == nil {
		file, err = modfile.ParseWork(path, text, nil)
	}
	if err != nil {
		t.report(modProblem(path, err))
		return work
	}
	work.replace = file.Replace
	for _, use := range file.Use {
		work.uses = append(work.uses, absolute(work.dir, use.Path))
	}
	return work
}

func absolute(base, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

func (t *tree) graphOf(mod *module) *graph {
	if mod.graph != nil {
		return mod.graph
	}
	g := &graph{own: map[string]string{}, versions: map[string]string{}, resolved: map[string]string{}}
	mod.graph = g
	members := []*module{mod}
	work := t.workspaceOf(mod)
	if work != nil {
		for _, dir := range work.uses {
			members = append(members, t.moduleOf(dir))
		}
	}
	required := map[string]string{}
	for _, member := range members {
		for _, require := range member.file.Require {
			if semver.Compare(require.Mod.Version, required[require.Mod.Path]) >= 0 {
				required[require.Mod.Path] = require.Mod.Version
			}
		}
	}
	for path, version := range required {
		if knowledge.IsVersioned(path) {
			g.versions[path] = version
		}
	}
	for _, member := range members {
		g.replace(member.dir, member.file.Replace, required)
	}
	if work != nil {
		g.replace(work.dir, work.replace, required)
	}
	for _, member := range members {
		if member.path != "" {
			g.own[member.path] = member.dir
		}
	}
	return g
}

func (g *graph) replace(dir string, replacements []*modfile.Replace, required map[string]string) {
	for _, r := range replacements {
		library := knowledge.IsVersioned(r.Old.Path)
		switch {
		case r.Old.Version != "" && r.Old.Version != required[r.Old.Path]:
		case r.New.Version == "" && !library: // a local copy of a library is still that library
			g.own[r.Old.Path] = absolute(dir, r.New.Path)
		case r.New.Version != "" && library:
			g.versions[r.Old.Path] = r.New.Version
		}
	}
}
