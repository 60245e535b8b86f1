package deploy

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Unshipped returns a test for the files and folders that are not part of the
// current deployment: past releases, and tests and tools with no operator of their own.
func Unshipped(programs []*Program) func(path string) bool {
	release := regexp.MustCompile(`(^|[-_.])v?\d+\.\d+(\.\d+)?($|[-_.])`)
	charts := chartsAside(programs)
	return func(path string) bool {
		for chart, aside := range charts {
			if isWithin(path, aside) {
				return !isWithin(chart, path) && !isWithin(path, chart)
			}
		}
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

// chartsAside finds a chart that is named for the project and lies among its tools, as in hack/charts/shop. It gives the tools' folder for each.
func chartsAside(programs []*Program) map[string]string {
	charts := map[string]string{}
	for _, p := range filter(programs, (*Program).elects) {
		for _, name := range []string{"hack", "scripts", "tools"} {
			aside := filepath.Join(p.moduleDir, name)
			files, _ := fs.Glob(os.DirFS(aside), "*/*/Chart.yaml") // the pattern is valid
			for _, file := range files {
				chart := filepath.Join(aside, filepath.Dir(file))
				if base := filepath.Base(chart); p.project.isIn(base) && p.project.isAllOf(base) && !isWithin(p.dir, aside) {
					charts[chart] = aside
					break
				}
			}
		}
	}
	return charts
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
