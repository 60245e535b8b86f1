package source

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/lelint/lelint/internal/knowledge"
)

// askGoCommand lists the selected directories and their imports with
// go/packages, once for each module. That needs the real dependencies.
func (t *tree) askGoCommand(dirs []string) func(dir string) listing {
	byModule := map[string][]string{}
	for _, dir := range dirs {
		root := t.moduleOf(dir).dir
		byModule[root] = append(byModule[root], dir)
	}
	listings := map[string]listing{}
	for _, root := range slices.Sorted(maps.Keys(byModule)) {
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
			Dir:  root, BuildFlags: []string{"-tags=" + strings.Join(t.tags, ",")},
		}, byModule[root]...)
		if err != nil {
			t.report(Problem{File: root, Cause: strings.Join(strings.Fields(err.Error()), " ")})
		}
		t.addListings(listings, loaded)
	}
	return func(dir string) listing { return listings[dir] }
}

func (t *tree) addListings(listings map[string]listing, roots []*packages.Package) {
	versions, ownDirs := map[string]string{}, map[string]string{}
	packages.Visit(roots, nil, func(pkg *packages.Package) {
		for _, err := range pkg.Errors {
			// Syntax errors are found when the file is read; a directory may have no files for this build.
			if len(pkg.GoFiles) == 0 && pkg.Dir == "" || strings.Contains(err.Msg, "import cycle") {
				t.report(Problem{Cause: strings.Join(strings.Fields(err.Error()), " ")})
			}
		}
		mod := pkg.Module
		if mod == nil {
			return
		}
		effective := cmp.Or(mod.Replace, mod)
		if knowledge.IsVersioned(mod.Path) && !mod.Main {
			versions[mod.Path] = cmp.Or(effective.Version, mod.Version)
		} else if _, listed := listings[pkg.Dir]; effective.Version == "" {
			ownDirs[pkg.PkgPath] = pkg.Dir
			if !listed {
				listings[pkg.Dir] = listing{
					importPath: pkg.PkgPath, folder: t.moduleOf(pkg.Dir).folder(pkg.Dir), goVersion: LanguageVersion(mod.GoVersion),
					files: pkg.GoFiles, ignored: pkg.IgnoredFiles, versions: versions,
					includes: func(string, []byte) bool { return true },
					ownDir:   func(importPath string) string { return ownDirs[importPath] },
				}
			}
		}
	})
}
