package source

import (
	"bytes"
	"errors"
	"fmt"
	"go/build"
	"go/version"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A module is a go.mod file, or a project of dep or Glide. Code outside any has one without a path.
type module struct {
	dir, path string
	goMinor   int
	file      *modfile.File
	graph     *graph
}

func (m *module) folder(dir string) string {
	folder, _ := filepath.Rel(m.dir, dir)
	return filepath.ToSlash(folder)
}

func (m *module) goVersion() string {
	if m.file.Go == nil {
		return ""
	}
	return LanguageVersion(m.file.Go.Version)
}

// LanguageVersion turns the version of a go directive, such as 1.22.3 or go1.22.3, into go1.22.
func LanguageVersion(directive string) string {
	return version.Lang("go" + strings.TrimPrefix(directive, "go"))
}

// moduleOf returns the module that holds a directory. Outside any, the root of
// the repository stands in for that of a module.
func (t *tree) moduleOf(dir string) *module {
	if mod := t.modules[dir]; mod != nil {
		return mod
	}
	mod := &module{dir: dir, file: &modfile.File{}}
	if path := filepath.Join(dir, "go.mod"); t.isFile(path) {
		t.readModule(mod, path)
	} else if lockFile := t.lockFileIn(dir); lockFile != "" && !t.hasModuleAbove(dir) {
		mod.path = t.projectPath(dir, lockFile)
	} else if parent := filepath.Dir(dir); parent != dir && !t.exists(filepath.Join(dir, ".git")) || t.hasModuleAbove(dir) {
		mod = t.moduleOf(parent)
	}
	t.modules[dir] = mod
	return mod
}

func (t *tree) hasModuleAbove(dir string) bool {
	parent := filepath.Dir(dir)
	return parent != dir && t.moduleOf(parent).path != ""
}

func (t *tree) readModFile(path string) ([]byte, error) {
	text, err := t.readFile(path)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), err
}

func (t *tree) readModule(mod *module, path string) {
	text, err := t.readModFile(path)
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

// isTemplate reports whether a folder holds a scaffold's template of a module, whose go.mod has a placeholder for the path.
func (t *tree) isTemplate(dir string) bool {
	if !slices.ContainsFunc(t.entriesOf(dir), func(entry fs.DirEntry) bool { return entry.Name() == "go.mod" }) {
		return false
	}
	text, _ := t.readModFile(filepath.Join(dir, "go.mod")) // readModule reports a failure
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "//")
		if path, isModule := strings.CutPrefix(line, "module "); isModule {
			return strings.ContainsAny(path, "{$<%[")
		}
	}
	return false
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
	unknownLines := map[int]bool{}
	for _, e := range unknown {
		if strings.HasPrefix(e.Err.Error(), "unknown ") {
			unknownLines[e.Pos.Line] = true
		}
	}
	lax.Syntax.Stmt = slices.DeleteFunc(lax.Syntax.Stmt, func(stmt modfile.Expr) bool {
		start, _ := stmt.Span()
		return unknownLines[start.Line]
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
