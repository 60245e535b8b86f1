package knowledge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

const pageIntroduction = `# Libraries

lelint reads your own source and no other module. What it knows of the libraries below, and of the standard library's ` + "`flag` and `os`" + `, is built in. Any other dependency is opaque: a setting that passes through one is not judged.

Tests hold that knowledge against the source of the releases listed; a date stands for an untagged commit. Where a library has changed its lock type, timings or release, lelint goes by the version in ` + "`go.mod`" + `, and leaves unjudged what a bare commit does not settle.

A framework's lease rights, lock name, lock type and timings are judged like any other's. A rule is silent on what the framework leaves its user no say in. Timings in Knative's ConfigMap or in kube-scheduler's configuration file are not read.

This page is made from the tables in ` + "`internal/knowledge`, by `make docs`" + `.
`

func librariesPage() string {
	var page strings.Builder
	page.WriteString(pageIntroduction)
	for _, group := range Libraries() {
		fmt.Fprintf(&page, "\n## %s\n\n| Module | What lelint knows | Checked against |\n|---|---|---|\n", group.Title)
		for _, library := range group.Libraries {
			var releases []string
			for _, release := range library.Releases {
				if committed, err := module.PseudoVersionTime(release); err == nil {
					release = committed.Format(time.DateOnly)
				}
				releases = append(releases, release)
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", library.Module, library.Known, strings.Join(releases, ", "))
		}
	}
	return page.String()
}

func TestPagesAreCurrent(t *testing.T) {
	path, want := filepath.Join("..", "..", "docs", "libraries.md"), librariesPage()
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date (%v); run make docs", path, err)
	}
}

func TestEachLibraryIsListedOnceWithItsNewestReleaseFirst(t *testing.T) {
	listed := map[string]bool{}
	for _, group := range Libraries() {
		for _, library := range group.Libraries {
			if listed[library.Module] {
				t.Errorf("%s is listed twice", library.Module)
			}
			listed[library.Module] = true
			newestFirst := slices.IsSortedFunc(library.Releases, func(a, b string) int { return semver.Compare(b, a) })
			if len(library.Releases) == 0 || !newestFirst {
				t.Errorf("%s has the releases %v", library.Module, library.Releases)
			}
		}
	}
}
