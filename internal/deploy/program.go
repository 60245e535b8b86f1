package deploy

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
)

// A Program is a main package.
type Program struct {
	Package *program.Package
	// Main is its func main, and Sites are those that it reaches. Main is nil if there are none.
	Main  *election.Entry
	Sites []*election.Site

	dir, moduleDir string
	recipes        func() recipes
}

// NewProgram describes a main package.
func NewProgram(pkg *program.Package, model *election.Model) *Program {
	p := &Program{Package: pkg, dir: filepath.Dir(pkg.Files[0].Path)}
	if p.Sites = model.MainSites(); len(p.Sites) > 0 {
		p.Main = model.Main
	}
	p.moduleDir = filepath.Clean(strings.TrimSuffix(p.dir, filepath.FromSlash("/"+pkg.Folder)))
	p.recipes = sync.OnceValue(p.readRecipes)
	return p
}

// Name returns what the binary is called by default.
func (p *Program) Name() string {
	if name := lastName(p.Package.Path); name != "cmd" {
		return name
	}
	return lastName(path.Dir(p.Package.Path))
}

func (p *Program) modulePath() string {
	return strings.TrimSuffix(p.Package.Path, "/"+p.Package.Folder)
}

// lastName returns the last element of an import path that is no major version.
func lastName(importPath string) string {
	return path.Base(regexp.MustCompile(`/v\d+$`).ReplaceAllString(importPath, ""))
}

// recipes are what the Dockerfiles and Makefiles near a program say about it.
type recipes struct {
	// binaries are the names that it is built under.
	binaries []string
	// entrypoints and commands hold the words of each ENTRYPOINT and CMD.
	entrypoints, commands [][]string
	// env names the variables that an image sets.
	env []string
}

// addsArguments reports whether an image may give the program arguments that the manifest does not show.
func (r recipes) addsArguments(hasArgs bool) bool {
	adds := func(words []string) bool {
		return len(words) > 1 || len(words) == 1 && (strings.HasPrefix(words[0], "-") || strings.Contains(words[0], "entrypoint") || path.Ext(words[0]) == ".sh")
	}
	return slices.ContainsFunc(r.entrypoints, adds) || !hasArgs && slices.ContainsFunc(r.commands, adds)
}

func (p *Program) readRecipes() (r recipes) {
	dirs := []string{filepath.Join(p.moduleDir, "build"), filepath.Join(p.moduleDir, "docker"), p.moduleDir}
	for dir := p.dir; len(dir) > len(p.moduleDir); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // evidence that cannot be read is just missing
		for _, entry := range entries {
			name := strings.ToLower(entry.Name())
			if entry.Type().IsRegular() && (name == "makefile" || strings.Contains(name, "dockerfile") || strings.Contains(name, "containerfile")) {
				text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
				p.readRecipe(&r, dir, string(text), name != "makefile")
			}
		}
	}
	return r
}

func (p *Program) readRecipe(r *recipes, dir, text string, isImage bool) {
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)) {
		words := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t\r\n[],\"'", c) })
		if len(words) < 2 {
			continue
		}
		switch instruction := strings.ToUpper(words[0]); {
		case isImage && instruction == "ENTRYPOINT":
			r.entrypoints = append(r.entrypoints, words[1:])
		case isImage && instruction == "CMD":
			r.commands = append(r.commands, words[1:])
		case isImage && instruction == "ENV":
			for _, word := range words[1:] {
				name, _, _ := strings.Cut(word, "=")
				r.env = append(r.env, name)
			}
		}
		if binary := p.builtAs(dir, words); binary != "" {
			r.binaries = append(r.binaries, binary)
		}
	}
}

// builtAs returns the name of the binary if the words are a command such as "go build -o bin/manager ./cmd" for the program.
func (p *Program) builtAs(dir string, words []string) string {
	output := slices.Index(words, "-o") + 1
	if !slices.Contains(words, "build") || output == 0 || output == len(words) {
		return ""
	}
	for _, word := range words[output+1:] {
		if p.isTarget(dir, word) {
			return path.Base(words[output])
		}
	}
	return ""
}

// isTarget reports whether an argument of go build, run in dir or at the module's root, names the program.
func (p *Program) isTarget(dir, word string) bool {
	if strings.HasSuffix(word, ".go") {
		word = path.Dir(word)
	}
	relative := filepath.FromSlash(word)
	return word == p.Package.Path || filepath.Join(dir, relative) == p.dir || word != "." && filepath.Join(p.moduleDir, relative) == p.dir
}
