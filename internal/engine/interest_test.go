package engine_test

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

// withLongHelper returns a command that calls helper.Run, which is too large to be
// followed unasked. Run calls helper.inner with its argument, and returns its result.
func withLongHelper(body, inner string) string {
	padding := strings.Repeat("println(1 + 2)\n", 200)
	return "-- main.go --\n" +
		enginetest.Main(`import "example.com/shop/helper"`, `id := flag.String("id", "a", ""); lock := "unchanged"; `+body+`
			ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: lock})`) +
		"-- helper/run.go --\npackage helper\nfunc Run(p *string) string {\n" + padding + "return inner(p) }\n" +
		"-- helper/inner.go --\npackage helper\n" + inner
}

func TestWhatALongHelperDoesIsAllowedFor(t *testing.T) {
	for name, test := range map[string]struct{ body, inner, inputs, want string }{
		"its result": {`lock = helper.Run(nil)`, `func inner(*string) string { return "made" }`, "", "made"},
		"a store":    {`helper.Run(&lock)`, `func inner(p *string) string { *p = "stored"; return "" }`, "", "stored"},
		"no store":   {`helper.Run(&lock)`, `func inner(p *string) string { return *p }`, "", "unchanged"},
		"a package variable": {
			`helper.Run(nil); lock = helper.Name`, `var Name = "first"; func inner(*string) string { Name = "second"; return "" }`, "", "second",
		},
		"a structure in a package variable": {
			`helper.Run(nil); lock = helper.Names["id"]`, `var Names = map[string]string{}; func inner(*string) string { Names["id"] = "put"; return "" }`, "", "put",
		},
		"Setenv": {
			`helper.Run(nil); lock = os.Getenv("ID")`, `import "os"; func inner(*string) string { os.Setenv("ID", "set"); return "" }`, "ID=given", "maybe set",
		},
		"Set": {
			`flag.Parse(); helper.Run(nil); lock = *id`, `import "flag"; func inner(*string) string { flag.Set("id", "set"); return "" }`, "--id=given", "maybe set",
		},
		"Parse": {
			`helper.Run(nil); lock = *id; flag.Parse()`, `import "flag"; func inner(*string) string { flag.Parse(); return "" }`, "--id=given", "maybe given",
		},
	} {
		site := enginetest.Site(t, withLongHelper(test.body, test.inner))
		if got := enginetest.Setting(site, election.ID, enginetest.Started(site, test.inputs)); !got.Match(test.want) {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestFlagsOfALongHelperAreFound(t *testing.T) {
	site := enginetest.Site(t, withLongHelper(`helper.Run(nil); flag.Parse()`, `import "flag"; func inner(*string) string { flag.Bool("far", false, ""); return "" }`))
	if flags := site.Entry.Graph.Flags; len(flags) != 2 || flags[1].Name != "far" || site.Entry.CommandLine.Opaque {
		t.Errorf("got flags %+v, and OpaqueFlags %t", flags, site.Entry.CommandLine.Opaque)
	}
}

func TestRunnablesMayBeHidden(t *testing.T) {
	const manager = `mgr, _ := ctrl.NewManager(nil, ctrl.Options{}); `
	for body, want := range map[string]bool{`mgr.Start(nil)`: false, `lib.SetUp(mgr); mgr.Start(nil)`: true} {
		if got := enginetest.Site(t, enginetest.Main("", manager+body)).HidesRunnables; got != want {
			t.Errorf("%s: got %t, want %t", body, got, want)
		}
	}
}
