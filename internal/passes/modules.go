package passes

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"golang.org/x/tools/go/analysis"

	"github.com/lelint/lelint/internal/knowledge"
)

// IsOwn reports whether a package in dir is own source: in a main module, or
// in one that a directory replaces. go vet does not say which are replaced,
// but only those have a version and are neither in the module cache nor vendored.
func IsOwn(modulePath, version, dir string) bool {
	if modulePath == "" || version == "" {
		return modulePath != ""
	}
	return knowledge.VersionedModule(modulePath) == "" && cachedVersion(dir) == "" && !slices.Contains(strings.Split(filepath.ToSlash(dir), "/"), "vendor")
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

// exportVersions passes the versions of the libraries up through other people's packages.
func exportVersions(pass *analysis.Pass, dir string) {
	if pass.Module == nil || pass.Module.Path == "" {
		return
	}
	fact := &Sources{}
	for _, imported := range importedFacts(pass) {
		fact.Versions = merged(fact.Versions, imported.Versions)
	}
	if library := pass.Module.Path; knowledge.VersionedModule(library) == library {
		fact.Versions = merged(fact.Versions, []string{library + "@" + cmp.Or(cachedVersion(dir), pass.Module.Version)})
	}
	if len(fact.Versions) > 0 {
		pass.ExportPackageFact(fact)
	}
}

func merged(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (s *Sources) versions() map[string]string {
	versions := map[string]string{}
	for _, entry := range s.Versions {
		library, version, _ := strings.Cut(entry, "@")
		versions[library] = version
	}
	return versions
}

func (s *Sources) judged() map[string]bool {
	judged := map[string]bool{}
	for _, key := range s.Judged {
		judged[key] = true
	}
	return judged
}

func (s *Sources) setJudged(judged map[string]bool) { s.Judged = slices.Sorted(maps.Keys(judged)) }
