package parsers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// gateSource is a package that every program imports, and which is therefore
// initialised before them. It marks the initialisation of all but the chosen
// one as done, so that their flags do not meet. The first word of a package's
// runtime.initTask is its state, and 2 means done.
const gateSource = `package gate

import (
	"os"
	"path/filepath"
	_ "unsafe"
)

// Main is the chosen program's.
var Main func()

func skipUnless(name string, state *uint32) {
	if filepath.Base(os.Args[0]) != name {
		*state = 2
	}
}
`

// A builder calls the compiler and the linker directly. The go command would
// refuse to import a main package, and keep thousands of them in its cache.
type builder struct {
	t          *testing.T
	dir, tools string
}

// build links the programs, unchanged, into one binary, which runs the one that it is called as.
// Linking each on its own would take most of the test's time.
func build(t *testing.T, dir string, specimens []*specimen) string {
	t.Helper()
	b := builder{t, t.TempDir(), strings.TrimSpace(output(t, "go", "env", "GOTOOLDIR"))}
	b.writeImportConfig(specimens)

	var gate, main code
	gate.line("%s", gateSource)
	main.line("package main\nimport \"gate\"")
	for _, s := range specimens {
		gate.line("//go:linkname %s %[1]s..inittask\nvar %[1]s uint32", s.name)
		gate.line("func init() { skipUnless(%q, &%[1]s) }", s.name)
		main.line("import _ %q", s.name)
	}
	main.line("func main() { gate.Main() }")

	stub := filepath.Join(harness.Root(t), "internal", "oracle", "testdata", "controller-runtime")
	b.must(b.compile(controllerRuntime+"/pkg/manager", filepath.Join(stub, "pkg", "manager", "manager.go")))
	b.must(b.compile(controllerRuntime, filepath.Join(stub, "alias.go")))
	b.must(b.compile("gate", b.write("gate.go", gate.String())))
	entry := b.write("entry.go", "package main\nimport \"gate\"\nfunc init() { gate.Main = main }\n")
	inParallel(specimens, func(s *specimen) {
		if err := b.compile(s.name, filepath.Join(dir, s.file()), entry); err != nil {
			t.Errorf("%v\n%s", err, numbered(s.source))
		}
	})
	if t.Failed() {
		t.FailNow()
	}
	b.must(b.compile("main", b.write("main.go", main.String())))
	binary := filepath.Join(dir, "programs.exe")
	output(t, filepath.Join(b.tools, "link"), "-s", "-w", "-buildmode=exe", "-importcfg", filepath.Join(b.dir, "importcfg"), "-o", binary, b.object("main"))
	return binary
}

// writeImportConfig has the go command build the real libraries, and lists them with the packages to come.
func (b builder) writeImportConfig(specimens []*specimen) {
	own := []string{controllerRuntime, controllerRuntime + "/pkg/manager", "gate"}
	libraries := []string{"context", "encoding/json", "path/filepath"} // for the stub and the gate
	for _, s := range specimens {
		own = append(own, s.name)
		for _, path := range s.imports {
			if path != controllerRuntime && !slices.Contains(libraries, path) {
				libraries = append(libraries, path)
			}
		}
	}
	const format = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
	config := output(b.t, "go", append([]string{"list", "-export", "-deps", "-f", format}, libraries...)...)
	for _, path := range own {
		config += fmt.Sprintf("packagefile %s=%s\n", path, b.object(path))
	}
	b.write("importcfg", config)
}

func (b builder) compile(importPath string, files ...string) error {
	// Optimization (-N), inlining (-l) and debug information only cost time here.
	args := []string{"-N", "-l", "-dwarf=false", "-pack", "-p", importPath, "-importcfg", filepath.Join(b.dir, "importcfg"), "-o", b.object(importPath)}
	if text, err := exec.Command(filepath.Join(b.tools, "compile"), append(args, files...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("compile %s: %w\n%s", importPath, err, text)
	}
	return nil
}

func (b builder) object(importPath string) string {
	return filepath.Join(b.dir, strings.ReplaceAll(importPath, "/", "_")+".a")
}

func (b builder) write(name, text string) string {
	path := filepath.Join(b.dir, name)
	writeFile(b.t, path, text)
	return path
}

func (b builder) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func output(t *testing.T, command string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), command, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", filepath.Base(command), err, stdout, &stderr)
	}
	return string(stdout)
}

// inParallel calls do for each item, on as many goroutines as there are processors.
func inParallel[T any](items []T, do func(T)) {
	queue := make(chan T)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for item := range queue {
				do(item)
			}
		})
	}
	for _, item := range items {
		queue <- item
	}
	close(queue)
	workers.Wait()
}

func numbered(source string) string {
	var c code
	for i, line := range strings.Split(strings.TrimSpace(source), "\n") {
		c.line("%3d %s", i+1, line)
	}
	return c.String()
}
