package oracle

import (
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const turnsPath = "oracle/turns"

// A toolchain calls the compiler and the linker directly. The go command would
// take longer, refuse to import a main package, and keep thousands of packages
// that are used once in its cache.
type toolchain struct {
	compiler, linker string
	// libraries is the import configuration for all that a program may import.
	libraries string
}

// newToolchain compiles the stub and package turns into dir.
func newToolchain(dir string) (*toolchain, error) {
	toolDir, err := output(exec.Command("go", "env", "GOTOOLDIR"))
	if err != nil {
		return nil, err
	}
	const format = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
	standard, err := output(exec.Command("go", append([]string{"list", "-export", "-deps", "-f", format}, standardPackages()...)...))
	if err != nil {
		return nil, err
	}
	toolDir = strings.TrimSpace(toolDir)
	t := &toolchain{filepath.Join(toolDir, "compile"), filepath.Join(toolDir, "link"), standard}
	for _, library := range []struct{ importPath, file string }{
		{stubPath + "/pkg/manager", stubDir + "/pkg/manager/manager.go"},
		{stubPath, stubDir + "/alias.go"},
		{turnsPath, "testdata/turns/turns.go"},
	} {
		entry, err := t.compile(dir, library.importPath, "", library.file)
		if err != nil {
			return nil, err
		}
		t.libraries += entry
	}
	return t, nil
}

// compile compiles one package into dir, and returns its line of an import configuration.
func (t *toolchain) compile(dir, importPath, imports string, files ...string) (string, error) {
	config := filepath.Join(dir, "importcfg")
	if err := writeFile(config, t.libraries+imports); err != nil {
		return "", err
	}
	object := objectFile(dir, importPath)
	// Optimization (-N), inlining (-l) and debug information only cost time here.
	args := []string{"-N", "-l", "-dwarf=false", "-lang=go" + goVersion, "-pack", "-p", importPath, "-importcfg", config, "-o", object}
	_, err := output(exec.Command(t.compiler, append(args, files...)...))
	return fmt.Sprintf("packagefile %s=%s\n", importPath, object), err
}

func objectFile(dir, importPath string) string {
	return filepath.Join(dir, strings.ReplaceAll(importPath, "/", "_")+".a")
}

// compileProgram compiles the program that is saved in sourceDir, and returns
// its import configuration. All programs have the same module path, so their
// packages are linked under the program's name instead.
func (t *toolchain) compileProgram(p program, sourceDir, dir string) (string, error) {
	var objects, renames string
	for _, folder := range p.packagesInOrder() {
		files := []string{filepath.Join(dir, "prologue.go")}
		var packageName string
		for _, name := range p.filesIn(folder) {
			files = append(files, filepath.Join(sourceDir, filepath.FromSlash(name)))
			packageName = packageClause(p.files[name])
		}
		prologue := fmt.Sprintf("package %s\nimport %q\nvar _ = turns.Enter(%q)\n", packageName, turnsPath, p.name)
		if folder == "." {
			prologue += fmt.Sprintf("func init() { turns.Register(%q, main) }\n", p.name)
		}
		if err := writeFile(files[0], prologue); err != nil {
			return "", err
		}
		importPath := path.Join(modulePath, p.name, folder)
		entry, err := t.compile(dir, importPath, objects+renames, files...)
		if err != nil {
			return "", err
		}
		objects += entry
		renames += fmt.Sprintf("importmap %s=%s\n", path.Join(modulePath, folder), importPath)
	}
	return objects, nil
}

// link returns a binary that holds the compiled programs.
func (t *toolchain) link(programs []program, objects, dir string) (string, error) {
	source := fmt.Sprintf("package main\nimport %q\n", turnsPath)
	for _, p := range programs {
		source += fmt.Sprintf("import _ %q\n", path.Join(modulePath, p.name))
	}
	file := filepath.Join(dir, "main.go")
	if err := writeFile(file, source+"func main() { turns.Run() }\n"); err != nil {
		return "", err
	}
	if _, err := t.compile(dir, "main", objects, file); err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "programs.exe")
	_, err := output(exec.Command(t.linker, "-s", "-w", "-buildmode=exe", "-importcfg", filepath.Join(dir, "importcfg"), "-o", binary, objectFile(dir, "main")))
	return binary, err
}

// packagesInOrder returns the folders of the main package and of the packages
// that it needs, each after those that it imports.
func (p program) packagesInOrder() []string {
	ownImport := regexp.MustCompile(`"` + regexp.QuoteMeta(modulePath) + `/(.+)"`)
	var order []string
	var visit func(folder string)
	visit = func(folder string) {
		if slices.Contains(order, folder) {
			return
		}
		for _, name := range p.filesIn(folder) {
			for _, match := range ownImport.FindAllStringSubmatch(p.files[name], -1) {
				visit(match[1])
			}
		}
		order = append(order, folder)
	}
	visit(".")
	return order
}

// filesIn sorts the files as the go command does, which fixes the order of initialization.
func (p program) filesIn(folder string) []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if path.Dir(name) == folder {
			names = append(names, name)
		}
	}
	return names
}

func packageClause(source string) string {
	_, rest, _ := strings.Cut("\n"+source, "\npackage ")
	name, _, _ := strings.Cut(rest, "\n")
	return name
}

// output runs a command and returns its standard output. An error holds all that it printed.
func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", filepath.Base(cmd.Path), err, &stdout, &stderr)
	}
	return stdout.String(), nil
}
