package engine_test

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
	"github.com/lelint/lelint/internal/symbolic"
)

const modes = `
	import filepath "path/filepath"
	import path "path"
	import http "net/http"
	func elect() { ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop"}) }
	func serve() { http.ListenAndServe(":80", nil) }
	func electing() *cobra.Command { return &cobra.Command{Run: func(*cobra.Command, []string) { elect() }} }
	func serving() *cobra.Command { return &cobra.Command{Run: func(*cobra.Command, []string) { serve() }} }`

func siteIn(t *testing.T, body string) *election.Site {
	t.Helper()
	sites := enginetest.Model(t, enginetest.Main(modes, body)).MainSites()
	if len(sites) != 1 {
		t.Fatalf("main has %d sites", len(sites))
	}
	return sites[0]
}

func TestRoutes(t *testing.T) {
	for _, test := range []struct {
		name, body string
		// want says of each command line whether it gets to the site. ? is a word that is not known.
		want map[string]string
	}{
		{"by name", `switch filepath.Base(os.Args[0]) { case "till": elect(); default: serve() }`,
			map[string]string{"/bin/till": "yes", "till --x": "yes", "/till/api": "no", "?": "maybe"}},
		{"by the end of the name", `if strings.HasSuffix(os.Args[0], "-api") { serve() } else { elect() }`,
			map[string]string{"/shop-api": "no", "/shop": "yes"}},
		{"by word", `if args := os.Args[1:]; len(args) > 0 && args[0] == "serve" { serve(); return }; elect()`,
			map[string]string{"/shop": "yes", "/shop serve": "no", "/shop run": "yes", "/shop ?": "maybe"}},
		{"by name or word", `
			name := path.Base(os.Args[0])
			if name == "shop" { name, os.Args = os.Args[1], os.Args[1:] }
			if name == "till" { elect() } else { serve() }`,
			map[string]string{"/till": "yes", "/shop till": "yes", "/shop api": "no"}},
		{"a command by name", `
			var root *cobra.Command
			switch filepath.Base(os.Args[0]) { case "till": root = electing(); default: root = serving() }
			root.Execute()`,
			map[string]string{"/till": "yes", "/api": "no"}},
		{"a table", `map[string]func(){"till": elect, "api": serve}[filepath.Base(os.Args[0])]()`,
			map[string]string{"/till": "yes", "/api": "no"}},
		{"a test that is not modelled", `if strings.Count(os.Args[0], "-") > 1 { elect() } else { serve() }`,
			map[string]string{"/till": "maybe"}},
		{"the name in a usage text", `set := flag.NewFlagSet(os.Args[0], flag.ExitOnError); set.Parse(os.Args[1:]); if set.NArg() > 0 { os.Exit(2) }; elect()`,
			map[string]string{"?": "yes"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			site := siteIn(t, test.body)
			for line, want := range test.want {
				words := strings.Fields(strings.ReplaceAll(line, "?", symbolic.HiddenArg))
				got := "no"
				if may, must := site.Route.Follows(site.Entry.Graph, words, enginetest.Started(site, "")); must {
					got = "yes"
				} else if may {
					got = "maybe"
				}
				if got != want {
					t.Errorf("%s: got %s, want %s", line, got, want)
				}
			}
		})
	}
}

func TestARouteIsWholeUnlessSomethingUnknownDecides(t *testing.T) {
	for body, want := range map[string]bool{
		`flag.Parse(); elect()`: true,
		`flag.Parse(); if flag.NArg() > 2 { os.Exit(2) }; elect()`: true,
		`electing().Execute()`: true,
		`flag.Parse(); if flag.Arg(0) == "serve" { serve() } else { elect() }`:        false,
		`flag.Parse(); if flag.Arg(0) == "version" { fmt.Print(1); return }; elect()`: false,
	} {
		if got := siteIn(t, body).WholeRoute; got != want {
			t.Errorf("%s: got %t", body, got)
		}
	}
}
