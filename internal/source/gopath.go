package source

import (
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/lelint/lelint/internal/knowledge"
)

// lockFileIn returns the file in which dep or Glide lists the dependencies of the project in dir, or "".
func (t *tree) lockFileIn(dir string) string {
	for _, name := range []string{"Gopkg.lock", "glide.lock"} {
		if file := filepath.Join(dir, name); t.isFile(file) {
			return file
		}
	}
	return ""
}

// projectPath returns the import path of a project from before modules, or "" if its source does not show just one.
// No file states it. But an import that is not of a listed dependency is the project's own, and ends in one of its folders.
func (t *tree) projectPath(root, lockFile string) string {
	lock, err := t.readFile(lockFile)
	if err != nil {
		return ""
	}
	locked := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^[ \t-]*name(?: =|:) "?([^"\s]+)`).FindAllSubmatch(lock, -1) {
		locked[string(match[1])] = true
	}
	folders, imports := map[string]bool{}, map[string]bool{}
	t.scan(root, ".", folders, imports)

	paths := map[string]bool{}
	for imported := range imports {
		// The longest folder decides, so that a/b/util is not taken for util.
		own := ""
		for prefix := imported; prefix != "." && prefix != "/" && !knowledge.IsStandard(imported); prefix = path.Dir(prefix) {
			if locked[prefix] {
				own = ""
				break
			}
			if folders[strings.TrimPrefix(imported, prefix+"/")] {
				own = prefix
			}
		}
		if own != "" {
			paths[own] = true
		}
	}
	for only := range paths {
		if len(paths) == 1 {
			return only
		}
	}
	return ""
}

// scan adds the folders of a project that have Go files, from folder down, and the paths that those import.
func (t *tree) scan(root, folder string, folders, imports map[string]bool) {
	dir := filepath.Join(root, filepath.FromSlash(folder))
	for _, file := range t.goFiles(dir) {
		folders[folder] = true
		// Whatever is wrong with a file is reported if it is loaded.
		text, err := t.readFile(file)
		if err != nil {
			continue
		}
		syntax, _ := parser.ParseFile(token.NewFileSet(), file, text, parser.ImportsOnly)
		for _, spec := range syntax.Imports {
			if imported, err := strconv.Unquote(spec.Path.Value); err == nil {
				imports[imported] = true
			}
		}
	}
	for _, entry := range t.entriesOf(dir) {
		if name := entry.Name(); entry.IsDir() && !hidden(name) && name != "vendor" && name != "testdata" && name != "node_modules" {
			t.scan(root, path.Join(folder, name), folders, imports)
		}
	}
}
