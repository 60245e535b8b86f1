package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestAFlagThatMissesItsSetting(t *testing.T) {
	for code, want := range map[string][]election.StrayKind{
		`flag.Parse(); o.LeaderElectionID = id`:                nil,
		`flag.Parse(); lib.Use(id)`:                            nil,
		`flag.Parse(); log.Print(id)`:                          {election.NeverRead},
		`flag.Parse(); o.LeaderElectionID = "a"`:               {election.PassedOver},
		`o.LeaderElectionID = id; flag.Parse()`:                {election.ReadEarly},
		`flag.StringVar(&id, "metrics", "", ""); flag.Parse()`: {election.Misbound},
	} {
		var got []election.StrayKind
		for _, stray := range enginetest.Model(t, enginetest.Main("", `
			id, o := "", ctrl.Options{LeaderElection: true}
			flag.StringVar(&id, "leader-election-id", "", "")
			`+code+`
			ctrl.NewManager(nil, o)`)).Strays {
			got = append(got, stray.Kind)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", code, got, want)
		}
	}
}

// hasStray reports whether a command that elects, and has these declarations and flags, has a stray flag.
func hasStray(t *testing.T, decls, flags string) bool {
	t.Helper()
	return len(enginetest.Model(t, enginetest.Main(decls, `
		id := "shop"
		`+flags+`
		flag.Parse()
		ctrl.NewManager(nil, ctrl.Options{LeaderElection: true, LeaderElectionID: id})`)).Strays) > 0
}

func TestARetiredFlagIsNoStray(t *testing.T) {
	for usage, want := range map[string]bool{
		"Turns election on.":      true,
		"DEPRECATED.":             false,
		"Ignored.":                false,
		"Has no effect.":          false,
		"A no-op.":                false,
		"Unused.":                 false,
		"Not used.":               false,
		"No longer needed.":       false,
		"Kept for compatibility.": false,
	} {
		if got := hasStray(t, "", `var v bool; flag.BoolVar(&v, "leader-elect", true, "`+usage+`")`); got != want {
			t.Errorf("%s: got %t", usage, got)
		}
	}
}

func TestAnAliasIsNoStray(t *testing.T) {
	for _, test := range []struct {
		variable, name, usage string
		want                  bool
	}{
		{"v", "metrics", "", true},
		{"election", "metrics", "", true}, // the name of a local variable says nothing
		{"o.value", "metrics", "", true},
		{"o.election", "cluster", "", false},
		{"v", "cluster", "The old name of --leader-election-id.", false},
		{"v", "l", "", false},
		{"v", "leader", "", false},
		{"v", "elect", "", false},
		{"v", "lease", "", false},
		{"v", "lock-name", "", false},
		{"v", "renew-interval", "", false},
		{"v", "retry-interval", "", false},
		{"v", "namespace", "", false},
		{"v", "high-availability", "", false},
		{"v", "enable-ha", "", false},
	} {
		flags := fmt.Sprintf(`var v, election string
			flag.StringVar(&%[1]s, "leader-election-id", "", "")
			flag.StringVar(&%[1]s, %q, "", %q)
			defer lib.Use(&%[1]s)`, test.variable, test.name, test.usage)
		if got := hasStray(t, "var o struct{ value, election string }", flags); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
	if hasStray(t, "", `flag.StringVar(&id, "leader-election-id", "", ""); var v string; flag.StringVar(&v, "election-id", "", "")`) {
		t.Error("a second name beside a flag that works is a stray")
	}
}

func TestAFlagThatUnreadCodeNamesIsNoStray(t *testing.T) {
	const lookup = `func Elects() bool { return flag.Lookup("leader-elect").Value.String() == "true" }`
	if hasStray(t, lookup, `var v bool; flag.BoolVar(&v, "leader-elect", true, "")`) {
		t.Error("got a stray")
	}
}

func TestAMisboundFlagWithNoSiteInView(t *testing.T) {
	strays := func(name, variable string) int {
		return len(enginetest.Model(t, enginetest.Main("var o struct{ zone string }", fmt.Sprintf(`var zone string
			flag.StringVar(&%[1]s, "zone", "", "")
			flag.StringVar(&%[1]s, %q, "", "")`, variable, name))).Strays)
	}
	for name := range strings.FieldsSeq("leader-elect election-id lease-duration renew-deadline LEADER_ELECT ELECTION_ID LEASE_DURATION RENEW_DEADLINE") {
		if strays(name, "o.zone") != 1 {
			t.Errorf("%s is no stray", name)
		}
	}
	if strays("leader-elect", "zone") != 0 {
		t.Error("got a stray, though nothing but its name shows whose the local variable is")
	}
}

func TestTheNameOfALocalVariableMakesNoStray(t *testing.T) {
	strays := func(variable string) int {
		return len(enginetest.Model(t, fmt.Sprintf(`package shop
			import "flag"
			var secure bool
			func define() { flag.BoolVar(&secure, "leader-elect", false, "") }
			func Setup(quiet bool) {
				flag.BoolVar(&secure, "secure", false, "")
				define()
				var %[1]s struct{ level int }
				if quiet { %[1]s.level = 1 }
			}`, variable)).Strays)
	}
	if plain, suggestive := strays("logging"), strays("leaderElection"); plain != suggestive {
		t.Errorf("got %d strays with one name, and %d with the other", plain, suggestive)
	}
}
