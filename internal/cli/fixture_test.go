package cli_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/rules"
)

// The tests are sequential because kustomize keeps global state.

func TestFixtureFindings(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture) {
		f.checkFindings(t, f.lint(t))
	})
}

// A fixture that expects silence would also pass if lelint never saw its site.
func TestFixtureSitesAreFound(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture) {
		if f.sites != nil {
			f.checkCounts(t, f.explain(t))
		} else {
			f.checkEntryCallsAreListed(t, f.explain(t))
		}
	})
}

func TestFixtureOrigins(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture) {
		f.checkOrigins(t)
	}, fixture.pinsOrigins)
}

func TestFixtureFixes(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture) {
		f = f.copiedTo(t, t.TempDir())
		want := f.files.fixed()
		for _, pass := range []string{"first", "second"} {
			f.run(t, "-fix")
			for name, got := range readTree(t, f.dir) {
				if got != want[name] {
					t.Errorf("%s after the %s -fix:\n%s", name, pass, difference(want[name], got))
				}
			}
			if t.Failed() {
				return
			}
		}
	}, fixture.mayBeFixed)
}

func TestFixturesAreTheSameWithoutShortcuts(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture) {
		for _, command := range [][]string{{}, {"explain"}} {
			fast := f.run(t, append(command, "-format=json")...)
			exhaustive := f.run(t, append(command, "-format=json", "-exhaustive")...)
			if fast.stdout != exhaustive.stdout {
				t.Errorf("lelint %v differs with -exhaustive:\n%s", command, difference(fast.stdout, exhaustive.stdout))
			}
		}
	})
}

func TestFixturesAreTheSameFromAWindowsEditor(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture) {
		want := f.lint(t)
		f.files = f.files.withCRLFAndBOM()
		if got := f.copiedTo(t, t.TempDir()).lint(t); !slices.Equal(got, want) {
			t.Errorf("with CRLF and a BOM:\n got %v\nwant %v", got, want)
		}
	})
}

func TestEveryRuleHasAFiringFixture(t *testing.T) {
	fired := map[string]bool{"lockchange": true} // it needs two revisions, so TestLockChange has its cases
	for _, f := range fixtures(t) {
		for _, found := range f.lint(t) {
			fired[found.Rule] = true
		}
	}
	for _, rule := range rules.Names() {
		if !fired[rule] {
			t.Errorf("no fixture has a finding of %s", rule)
		}
	}
}

func TestEveryGoldenFileHasItsSource(t *testing.T) {
	forEachFixture(t, func(t *testing.T, f fixture) {
		for name, golden := range f.files {
			if path.Ext(name) != goldenSuffix {
				continue
			}
			if source, ok := f.files[strings.TrimSuffix(name, goldenSuffix)]; !ok || source == golden {
				t.Errorf("%s pins no change to a file", name)
			}
		}
	})
}

// forEachFixture runs a subtest for each fixture that meets the conditions.
func forEachFixture(t *testing.T, test func(*testing.T, fixture), conditions ...func(fixture) bool) {
	for _, f := range fixtures(t) {
		if !slices.ContainsFunc(conditions, func(holds func(fixture) bool) bool { return !holds(f) }) {
			t.Run(f.name, func(t *testing.T) { test(t, f) })
		}
	}
}
