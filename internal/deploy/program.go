package deploy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/symbolic"
)

// A Program is a main package.
type Program struct {
	Package *program.Package
	// Main is its func main, and Sites are those that it reaches. Main is nil if there are none.
	Main  *election.Entry
	Sites []*election.Site

	dir, moduleDir string
	// project is the one that its module is named for.
	project project
	// electionFlags are those that are named for election, or that a setting comes from.
	electionFlags []*symbolic.Flag
}

// NewProgram describes a main package.
func NewProgram(pkg *program.Package, model *election.Model) *Program {
	p := &Program{Package: pkg, dir: filepath.Dir(pkg.Files[0].Path)}
	if p.Sites = model.MainSites(); len(p.Sites) > 0 {
		p.Main = model.Main
		for _, flag := range p.Main.Graph.Flags {
			if election.NamesElection(flag.Name) || p.feedsElection(flag) {
				p.electionFlags = append(p.electionFlags, flag)
			}
		}
	}
	p.moduleDir = filepath.Clean(strings.TrimSuffix(p.dir, filepath.FromSlash("/"+pkg.Folder)))
	p.project = projectOf(strings.TrimSuffix(pkg.Path, "/"+pkg.Folder))
	return p
}

// placeIn takes a folder for the module of a program that has no go.mod.
func (p *Program) placeIn(root string) {
	if p.Package.Path == p.Package.Folder {
		name, _, _ := strings.Cut(filepath.Base(root), "@")
		p.moduleDir, p.project = root, projectOf(name)
	}
}

// outerProject returns the project of some programs. A module inside another's folder is only a part of that.
func outerProject(programs []*Program) (outer project) {
	var dirs []string
	for _, p := range slices.SortedStableFunc(slices.Values(programs), func(a, b *Program) int { return len(a.moduleDir) - len(b.moduleDir) }) {
		if !slices.ContainsFunc(dirs, func(dir string) bool { return isWithin(p.moduleDir, dir) }) {
			dirs = append(dirs, p.moduleDir)
			outer.names, outer.owner = append(outer.names, p.project.names...), append(outer.owner, p.project.owner...)
		}
	}
	return outer
}

// Name returns what the binary is called by default.
func (p *Program) Name() string {
	if name := lastName(p.Package.Path); name != "cmd" {
		return name
	}
	return lastName(path.Dir(p.Package.Path))
}

// Dir returns the folder of its source.
func (p *Program) Dir() string { return p.dir }

// folderNames returns what the folders of its source call it: the last that is no version, and the module where that says nothing.
func (p *Program) folderNames() []string {
	dir := p.Package.Path
	for isVersion(path.Base(dir)) {
		dir = path.Dir(dir)
	}
	names := []string{p.Name(), path.Base(dir)}
	if p.Package.Folder == "." {
		names = append(names, filepath.Base(p.dir))
	}
	return slices.Compact(names)
}

// lastName returns the last element of an import path that is no major version.
func lastName(importPath string) string {
	prefix, _, _ := module.SplitPathVersion(importPath)
	return path.Base(prefix)
}

func filter[S ~[]E, E any](items S, keep func(E) bool) S {
	return slices.DeleteFunc(slices.Clone(items), func(item E) bool { return !keep(item) })
}

func (p *Program) elects() bool { return p.Main != nil }
