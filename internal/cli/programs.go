package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/config"
	"github.com/lelint/lelint/internal/confine"
	"github.com/lelint/lelint/internal/deploy"
)

// repository returns what containers are matched to.
func (a *analysis) repository(programs []*deploy.Program) *deploy.Repository {
	root := confine.RepositoryOf(a.opts.home)
	return &deploy.Repository{
		Programs: programs, Root: root, Files: confine.New(root).FS(root), Dir: a.opts.home, Mappings: a.mappings(programs),
		Covers: func(file string) bool { return len(a.opts.manifests) > 0 || a.isBelowPattern(file) },
	}
}

// join matches the containers of the manifests to the programs.
func (a *analysis) join(repository *deploy.Repository) {
	var unjudged []deploy.Unjudged
	a.deployments, unjudged = deploy.Join(a.manifests.Bundles, repository)
	for _, container := range unjudged {
		a.addUnjudged(container.Pos.File, container.Pos.Line, container.Reason)
	}
}

// mappings resolves the programs setting. A main package that the patterns leave out is not judged.
func (a *analysis) mappings(programs []*deploy.Program) (mappings []deploy.Mapping) {
	folders := a.opts.settings.Programs()
	for _, key := range slices.Sorted(maps.Keys(folders)) {
		words, dir := append(strings.Fields(key), ""), filepath.FromSlash(folders[key])
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(a.opts.excludeRoot, dir)
		}
		mapping := deploy.Mapping{Image: words[0], Command: words[1]}
		if i := slices.IndexFunc(programs, func(p *deploy.Program) bool { return p.Dir() == filepath.Clean(dir) }); i >= 0 {
			mapping.Program = programs[i]
		} else if folders[key] != config.NoProgram && !a.mayBeCommand(dir) {
			a.addProblem("", 0, 0, fmt.Sprintf("programs: %s is mapped to %s, which has no main package", key, folders[key]))
		}
		mappings = append(mappings, mapping)
	}
	return mappings
}

// mayBeCommand reports whether a folder has Go source that is not known to be a library.
func (a *analysis) mayBeCommand(dir string) bool {
	for _, result := range a.results {
		if pkg := result.Package; len(pkg.Files) > 0 && filepath.Dir(pkg.Files[0].Path) == filepath.Clean(dir) {
			return pkg.IsMain()
		}
	}
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" })
}
