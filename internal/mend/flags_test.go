package mend

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/program"
	"github.com/lelint/lelint/internal/source/sourcetest"
	"github.com/lelint/lelint/internal/symbolic"
)

// here marks the call that defines --leader-elect in the programs below.
const here = "/*here*/"

const imports = `package main

import (
	"flag"

	"github.com/alecthomas/kingpin/v2"
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"
)
`

// flaggedSite returns the model of a program whose switch is a flag, and whose lock is always "shop".
func flaggedSite(file *program.File) *election.Site {
	text := string(file.Text)
	flag := &symbolic.Flag{ID: 1, Name: "leader-elect"}
	flag.Pos = file.Position(strings.Index(text, here) + len(here))
	graph := &symbolic.Graph{Flags: []*symbolic.Flag{flag}}
	graph.Add(symbolic.Term{Kind: symbolic.Unset})
	site := &election.Site{
		Entry: &election.Entry{IsMain: true, Graph: graph}, ParsedFlags: []int{flag.ID},
		Literal: file.Position(strings.Index(text, "ctrl.Options{")),
	}
	site.Library.Fields = [...]string{"LeaderElection", "", "LeaderElectionID", "LeaderElectionNamespace", "LeaseDuration", "", "", ""}
	site.Settings[election.Enabled].Origins = []symbolic.Origin{{Kind: symbolic.FromFlag, Flag: flag}}
	site.Settings[election.Enabled].Value = graph.Add(symbolic.Term{Kind: symbolic.FromConst, Value: symbolic.Bool(true)})
	site.Settings[election.ID] = election.Setting{
		Value:   graph.Add(symbolic.Term{Kind: symbolic.FromConst, Value: symbolic.Text("shop")}),
		Origins: []symbolic.Origin{{Kind: symbolic.FromConst}}, Pos: file.Position(strings.Index(text, "LeaderElectionID:")),
	}
	return site
}

// withIDFlag returns a program after the fix, or "" if there is none.
func withIDFlag(t *testing.T, source string) string {
	t.Helper()
	pkg := sourcetest.Package(t, imports+source, ".")
	fix := Flags(pkg, flaggedSite(pkg.Files[0]), []election.Key{election.ID})
	if fix == nil {
		return ""
	}
	if len(Verified(pkg, []*Fix{fix})) == 0 {
		t.Errorf("the fix adds a type error to\n%s", source)
	}
	return string(applied([]*Fix{fix})[fix.File])
}

func TestWhereVariablesGo(t *testing.T) {
	const (
		holder = "type settings struct {\nelect bool\n}\n"
		bind   = "func main() {\nvar s settings\n" + here + "flag.BoolVar(&s.elect, \"leader-elect\", false, \"\")\nrun(s)\n}\n"
		run    = "func run(o settings) { _ = ctrl.Options{LeaderElection: o.elect, LeaderElectionID: \"shop\"} }\n"
	)
	for name, test := range map[string]struct{ source, declared, read string }{
		"a field":            {holder + bind + run, "elect bool\nleaderElectionID string\n", "ID: o.leaderElectionID}"},
		"a method's name":    {holder + bind + run + "func (settings) leaderElectionID() {}", "\nleaderElectionIDFlag string\n", "ID: o.leaderElectionIDFlag}"},
		"a copied struct":    {holder + bind + run + "func (s settings) copy() settings { return settings{elect: s.elect} }", `var leaderElectionID = "shop"`, "ID: leaderElectionID}"},
		"a one-line struct":  {"type settings struct{ elect bool }\n" + bind + run, `var leaderElectionID = "shop"`, "ID: leaderElectionID}"},
		"the second options": {"var first = []ctrl.Options {{LeaderElection: true}}\n" + holder + bind + run, "\nleaderElectionID2 string\n", "ID: o.leaderElectionID2}"},
	} {
		if got := withIDFlag(t, test.source); !strings.Contains(got, test.declared) || !strings.Contains(got, test.read) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestAnchors(t *testing.T) {
	const define = `BoolVar(&elect, "leader-elect", false, "")`
	for statements, want := range map[string]string{
		here + "flag." + define:                                                    `flag.StringVar(&leaderElectionID, "leader-election-id", name,`,
		here + "flag /* standard */ ." + define:                                    "flag.StringVar(",
		"var cmd *cobra.Command\n" + here + "cmd.Flags()." + define:                "cmd.Flags().StringVar(",
		here + `kingpin.Flag("leader-elect", "").Default("false").BoolVar(&elect)`: "Default(name).StringVar(&leaderElectionID)",

		"defer " + here + "flag." + define:                                                     "",
		"if elect {\n" + here + "flag." + define + "\n}":                                       "",
		here + "flag." + define + "; flag.Parse()":                                             "",
		"parse(" + here + `flag.Bool("leader-elect", false, ""))`:                              "",
		"var set func() *flag.FlagSet\n" + here + "set()." + define:                            "",
		"var set struct{ *flag.FlagSet }\n" + here + "set." + define:                           "",
		"var set interface{ BoolVar(*bool, string, bool, string) }\n" + here + "set." + define: "",
		here + "flag." + define + "\nconst name = \"local\"":                                   "",
		here + "flag." + define + "\n_ = `leader-election-id`":                                 "",
	} {
		got := withIDFlag(t, "const name = \"shop\"\nfunc main() {\nvar elect bool\n"+statements+
			"\n_ = ctrl.Options{LeaderElection: elect, LeaderElectionID: name}\n}\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("want %q after\n%s\ngot\n%s", want, statements, got)
		}
	}
}
