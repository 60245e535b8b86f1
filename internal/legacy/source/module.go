package source

import (
	"bytes"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/lelint/lelint/internal/knowledge"
)

// A module is a go.mod file. Code outside any has one without a path.
type module struct {
	dir, path string
	goMinor   int
	file      *modfile.File
	graph     *graph
}

// A workspace is a go.work file.
type workspace struct {
	dir     string
	uses    []string
	replace []*modfile.Replace
}

// A graph is what a module is built with.
type graph struct {
	own      map[string]string // the directories of own modules, by module path
	versions map[string]string
	resolved map[string]string
}

func (m *module) folder(dir string) string {
	folder, _ := filepath.Rel(m.dir, dir)
	return filepath.ToSlash(folder)
}

func (t *tree) moduleOf(dir string) *module {
	if mod := t.modules[dir]; mod != nil {
		return mod
	}
	mod := &module{dir: dir, file: &modfile.File{}}
	if path := filepath.Join(dir, "go.mod"); isFile(path) {
		t.readModule(mod, path)
	} else if parent := filepath.Dir(dir); parent != dir && !exists(filepath.Join(dir, ".git")) || t.hasModuleAbove(dir) {
		mod = t.moduleOf(parent)
	}
	t.modules[dir] = mod
	return mod
}

func (t *tree) hasModuleAbove(dir string) bool {
	parent := filepath.Dir(dir)
	return parent != dir && t.moduleOf(parent).path != ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func readModFile(path string) ([]byte, error) {
	text, err := readLimited(path)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), err
}

func (t *tree) readModule(mod *module, path string) {
	text, err := readModFile(path)
	mod.path = modfile.ModulePath(text)
	var file *modfile.File
	if err == nil {
		file, err = parseModule(path, text)
	}
	if err != nil {
		t.report(modProblem(path, err))
		return
	}
	mod.file, mod.goMinor = file, goMinor(file)
	if mod.path == "" && len(file.Syntax.Stmt) > 0 && file.Go != nil {
		t.report(Problem{File: path, Line: 1, Cause: "no module directive"})
	}
}

// parseModule passes over the directives that it does not know if the file is for a newer Go.
func parseModule(path string, text []byte) (*modfile.File, error) {
	asWritten := func(_, version string) (string, error) { return version, nil }
	file, err := modfile.Parse(path, text, asWritten)
	unknown, _ := errors.AsType[modfile.ErrorList](err)
	if len(unknown) == 0 {
		return file, err
	}
	lax, laxErr := modfile.ParseLax(path, text, asWritten)
	if laxErr != nil || goMinor(lax) <= len(build.Default.ReleaseTags) {
		return nil, err
	}
	lax.Syntax.Stmt = slices.DeleteFunc(lax.Syntax.Stmt, func(stmt modfile.Expr) bool {
		start, _ := stmt.Span()
		return slices.ContainsFunc(unknown, func(e modfile.Error) bool {
			return e.Pos.Line == start.Line && strings.HasPrefix(e.Err.Error(), "unknown ")
		})
	})
	if file, retryErr := modfile.Parse(path, modfile.Format(lax.Syntax), asWritten); retryErr == nil {
		return file, nil
	}
	return nil, err
}

func goMinor(file *modfile.File) (minor int) {
	if file.Go != nil {
		_, _ = fmt.Sscanf(file.Go.Version, "1.%d", &minor) // 0 will do otherwise
	}
	return minor
}

func modProblem(path string, err error) Problem {
	if list, ok := errors.AsType[modfile.ErrorList](err); ok && len(list) > 0 {
		return Problem{path, list[0].Pos.Line, list[0].Pos.LineRune, list[0].Err.Error()}
	}
	return *problemAt(path, err)
}

// workspaceOf returns the workspace that uses the module, or nil.
func (t *tree) workspaceOf(mod *module) *workspace {
	path := os.Getenv("GOWORK")
	for dir := mod.dir; path == "" || path == "auto"; dir = filepath.Dir(dir) {
		if candidate := filepath.Join(dir, "go.work"); isFile(candidate) {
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
	text, err := readModFile(path)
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
	for _, library := range knowledge.VersionedModules() {
		g.versions[library] = required[library]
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
		_, library := g.versions[r.Old.Path]
		switch {
		case r.Old.Version != "" && r.Old.Version != required[r.Old.Path]:
		case r.New.Version == "" && !library: // a local copy of a library is still that library
			g.own[r.Old.Path] = absolute(dir, r.New.Path)
		case r.New.Version != "" && library:
			g.versions[r.Old.Path] = r.New.Version
		}
	}
}
