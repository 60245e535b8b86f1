package passes

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/outline"
	"github.com/lelint/lelint/internal/source"
)

// IsOwn reports whether a package in dir is own source: in a main module, or
// in one that a directory replaces. go vet does not say which are replaced,
// but only those have a version and are neither in the module cache nor vendored.
func IsOwn(modulePath, version, dir string) bool {
	if modulePath == "" || version == "" {
		return modulePath != ""
	}
	return !knowledge.IsVersioned(modulePath) && cachedVersion(dir) == "" && !isVendored(dir)
}

func isVendored(dir string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(dir), "/"), "vendor")
}

// cachedVersion returns the version in the name of a module cache directory, which is the one after any replace.
func cachedVersion(dir string) string {
	for _, element := range slices.Backward(strings.Split(filepath.ToSlash(dir), "/")) {
		if _, version, ok := strings.Cut(element, "@"); ok && semver.Canonical(version) != "" && strings.Count(version, ".") >= 2 {
			return version
		}
	}
	return ""
}

// ownModule returns the module of the package in dir and its folder there, if it is own source.
func ownModule(pass *analysis.Pass, dir string) (module Module, folder string, own bool) {
	importPath := pass.Pkg.Path()
	if pass.Module == nil || pass.Module.Path == "" {
		root, found := strings.CutSuffix(dir, filepath.FromSlash("/"+importPath))
		return Module{Dir: root}, importPath, found && isOwnInGOPATH(root, importPath)
	}
	folder = path.Clean("./" + strings.TrimPrefix(importPath, pass.Module.Path))
	module = Module{
		Path: pass.Module.Path, Dir: strings.TrimSuffix(dir, filepath.FromSlash("/"+folder)),
		GoVersion: source.LanguageVersion(pass.Module.GoVersion),
	}
	return module, folder, IsOwn(pass.Module.Path, pass.Module.Version, dir)
}

// isOwnInGOPATH takes a package for own source unless it is vendored or a known
// library: without modules, nothing else marks other people's code.
func isOwnInGOPATH(root, importPath string) bool {
	_, hasOutline := outline.Source(importPath)
	if hasOutline || knowledge.VersionedModule(importPath) != "" || isVendored(importPath) {
		return false
	}
	// Drivers name no module for the standard library either.
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	return modfile.ModulePath(goMod) != "std"
}

// libraryVersions returns "module@version" for the libraries at or below a
// package. Drivers tell a package the version of its own module only.
func libraryVersions(pass *analysis.Pass, dir string) (versions []string) {
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(Sources); pass.ImportPackageFact(imported, fact) {
			versions = append(versions, fact.Versions...)
		}
	}
	if module := pass.Module; module != nil && knowledge.IsVersioned(module.Path) {
		versions = append(versions, module.Path+"@"+cmp.Or(cachedVersion(dir), module.Version))
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

func versionsByModule(versions []string) map[string]string {
	byModule := map[string]string{}
	for _, entry := range versions {
		library, version, _ := strings.Cut(entry, "@")
		byModule[library] = version
	}
	return byModule
}
