package deploy

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Unshipped returns a test for the files and folders that are not part of the
// current deployment: past releases, and tests and tools with no operator of their own.
func Unshipped(programs []*Program) func(path string) bool {
	release := regexp.MustCompile(`(^|[-_.])v?\d+\.\d+(\.\d+)?($|[-_.])`)
	return func(path string) bool {
		if name := filepath.Base(path); !isAside(name) && !release.MatchString(name) {
			return false
		}
		for _, p := range programs {
			if p.elects() && isWithin(p.dir, path) {
				return false
			}
		}
		return true
	}
}

// isAside reports whether a folder of this name holds what a repository does not ship.
func isAside(name string) bool {
	return slices.Contains([]string{"test", "tests", "e2e", "hack", "tools", "scripts", "docs"}, name)
}

// isWithin reports whether a path is dir, or below it.
func isWithin(path, dir string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(path+separator, strings.TrimSuffix(dir, separator)+separator)
}
