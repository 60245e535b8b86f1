package oracle

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

const (
	modulePath = "example.com/op"
	stubPath   = "sigs.k8s.io/controller-runtime"
	stubDir    = "testdata/controller-runtime"
	goVersion  = "1.26"
)

// A program is a module with a main package at its root, and the inputs to run it with.
type program struct {
	name   string
	files  map[string]string // Go source by slash-separated name
	inputs []input
	// exact names the settings that must have no unknown origin.
	exact []string
	// measured names the settings that count towards the share of exact ones.
	measured []string
}

// An input is what one run starts with. Flags have the form -name=value or
// -name, so that their values can be told without knowing their types.
type input struct {
	Args []string
	Env  []string // as NAME=value
}

// flag returns the last value passed for a flag.
func (in input) flag(name string) (value string, passed bool) {
	for _, arg := range in.Args {
		if arg == "--" {
			break
		}
		key, text, hasValue := strings.Cut(arg, "=")
		if key != "-"+name && key != "--"+name {
			continue
		}
		value, passed = text, true
		if !hasValue {
			value = "true"
		}
	}
	return value, passed
}

func (in input) variable(name string) (value string, set bool) {
	for _, variable := range in.Env {
		if text, found := strings.CutPrefix(variable, name+"="); found {
			return text, true
		}
	}
	return "", false
}

// String returns the shell command that repeats the run.
func (in input) String() string {
	return strings.Join(slices.Concat(in.Env, []string{"go run ."}, in.Args), " ")
}

// write saves the program as a module in dir.
func (p program) write(dir string) error {
	stub, err := filepath.Abs(stubDir)
	if err != nil {
		return err
	}
	files := maps.Clone(p.files)
	files["go.mod"] = fmt.Sprintf("module %s\n\ngo %s.0\n\nrequire %s v0.25.3\n\nreplace %[3]s => %[4]q\n", modulePath, goVersion, stubPath, stub)
	for name, text := range files {
		if err := writeFile(filepath.Join(dir, filepath.FromSlash(name)), text); err != nil {
			return err
		}
	}
	return nil
}

// source returns all the program's files as one text.
func (p program) source() string {
	var archive txtar.Archive
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(p.files[name])})
	}
	return string(txtar.Format(&archive))
}

func writeFile(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o644)
}
