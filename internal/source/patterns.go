package source

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/program"
)

// A selection is what the patterns name: whole directories, and single files.
type selection struct {
	dirs, files map[string]bool
	// spelt holds the directories that a pattern names without a wildcard.
	spelt map[string]bool
}

func (s selection) directories() []string {
	dirs := maps.Clone(s.dirs)
	for file := range s.files {
		dirs[filepath.Dir(file)] = true
	}
	return slices.Sorted(maps.Keys(dirs))
}

func (t *tree) selectPatterns(workDir string, patterns []string) selection {
	s := selection{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, pattern := range patterns {
		if err := t.selectPattern(s, t.patternPath(workDir, pattern)); err != nil {
			t.report(Problem{Cause: fmt.Sprintf("pattern %s: %v", pattern, err)})
		}
	}
	unchecked := func(dir string) bool { return !program.IsChecked(t.moduleOf(dir).folder(dir)) }
	maps.DeleteFunc(s.dirs, func(dir string, _ bool) bool { return unchecked(dir) })
	maps.DeleteFunc(s.files, func(file string, _ bool) bool { return unchecked(filepath.Dir(file)) })
	return s
}

// patternPath turns a pattern, which may be an import path, into an absolute path with any "..." still in it.
func (t *tree) patternPath(workDir, pattern string) string {
	longest, path := "", absolute(workDir, pattern)
	for modulePath, dir := range t.graphOf(t.moduleOf(workDir)).own {
		rest, ok := strings.CutPrefix(pattern, modulePath)
		if ok && (rest == "" || rest[0] == '/') && len(modulePath) > len(longest) {
			longest, path = modulePath, filepath.Join(dir, filepath.FromSlash(rest))
		}
	}
	// Windows drops trailing dots from a path that it cleans.
	if strings.HasSuffix(pattern, "...") && !strings.HasSuffix(path, "...") {
		return filepath.Clean(path) + string(filepath.Separator) + "..."
	}
	return path
}

func (t *tree) selectPattern(s selection, path string) error {
	root, wild := path, false
	if i := strings.Index(path, "..."); i >= 0 {
		root, wild = filepath.Dir(path[:i]+"x"), true
	}
	info, err := t.stat(root)
	switch {
	case err != nil:
		return errors.New(problemAt(root, err).Cause)
	case !info.IsDir() && filepath.Ext(root) != ".go":
		return errors.New("not a Go file or a directory")
	case !info.IsDir():
		s.files[root] = true
		return nil
	}
	matches := func(dir string) bool { return dir == root }
	if wild {
		expression := strings.ReplaceAll(regexp.QuoteMeta(filepath.ToSlash(path)), `\.\.\.`, ".*")
		if prefix, ok := strings.CutSuffix(expression, "/.*"); ok {
			expression = prefix + "(/.*)?"
		}
		compiled, err := regexp.Compile("(?s)^" + expression + "$")
		if err != nil {
			return err
		}
		matches = func(dir string) bool { return compiled.MatchString(filepath.ToSlash(dir)) }
	}
	found := false
	t.walk(root, wild, func(dir string) {
		if matches(dir) && t.hasGoFile(dir) {
			s.dirs[dir], s.spelt[dir], found = true, s.spelt[dir] || !wild, true
		}
	})
	if !found {
		return errors.New("no Go files")
	}
	return nil
}

// hasGoFile counts tests too: a pattern that matches only those is no mistake.
func (t *tree) hasGoFile(dir string) bool {
	for _, entry := range t.entriesOf(dir) {
		if filepath.Ext(entry.Name()) == ".go" {
			return true
		}
	}
	return false
}

// walk visits dir and, if deep, the directories below it that "..." matches. It follows no links.
func (t *tree) walk(dir string, deep bool, visit func(string)) {
	visit(dir)
	if !deep {
		return
	}
	for _, entry := range t.entriesOf(dir) {
		name := entry.Name()
		if !entry.IsDir() || hidden(name) || !program.IsChecked(name) || name == "node_modules" {
			continue
		}
		switch child := filepath.Join(dir, name); {
		case t.moduleOf(dir).ignores(child):
		case t.isTemplate(child):
			t.templates = append(t.templates, filepath.Join(child, "go.mod"))
		default:
			t.walk(child, true, visit)
		}
	}
}

// ignores reports whether an ignore directive of go.mod names the directory.
func (m *module) ignores(dir string) bool {
	for _, ignore := range m.file.Ignore {
		folder := "/" + m.folder(dir)
		pattern, rooted := strings.CutPrefix(strings.TrimSuffix(ignore.Path, "/"), "./")
		if folder == "/"+pattern || !rooted && strings.HasSuffix(folder, "/"+pattern) {
			return true
		}
	}
	return false
}
