package oracle

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
)

// standardPackages lists what programs may import from the standard library.
func standardPackages() []string {
	return strings.Fields(`bytes cmp context encoding/json errors flag fmt io iter log maps math
		os path reflect runtime slices sort strconv strings sync sync/atomic time unicode unsafe`)
}

// completeFiles gives each file its imports and, unless it has one, its
// package clause, so that programs and templates can leave them out.
func completeFiles(files map[string]string) error {
	importSpecs := map[string]string{
		"ctrl":    fmt.Sprintf("ctrl %q", stubPath),
		"manager": fmt.Sprintf("%q", stubPath+"/pkg/manager"),
	}
	for _, importPath := range standardPackages() {
		importSpecs[path.Base(importPath)] = fmt.Sprintf("%q", importPath)
	}
	for name := range files {
		if dir := path.Dir(name); dir != "." {
			importSpecs[path.Base(dir)] = fmt.Sprintf("%q", path.Join(modulePath, dir))
		}
	}
	for name, text := range files {
		completed, err := completeFile(name, text, importSpecs)
		if err != nil {
			return fmt.Errorf("%w\n%s", err, text)
		}
		files[name] = completed
	}
	return nil
}

// completeFile goes by spelling: no variable may be named like a package.
func completeFile(name, text string, importSpecs map[string]string) (string, error) {
	if !strings.Contains("\n"+text, "\npackage ") {
		packageName := "main"
		if dir := path.Dir(name); dir != "." {
			packageName = path.Base(dir)
		}
		text = "package " + packageName + "\n\n" + text
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	used := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if qualifier, ok := selector.X.(*ast.Ident); ok && importSpecs[qualifier.Name] != "" {
				used[importSpecs[qualifier.Name]] = true
			}
		}
	}
	if len(used) > 0 {
		end := fset.Position(file.Name.End()).Offset
		text = text[:end] + "\n\nimport (\n" + strings.Join(slices.Sorted(maps.Keys(used)), "\n") + "\n)" + text[end:]
	}
	formatted, err := format.Source([]byte(text))
	return string(formatted), err
}
