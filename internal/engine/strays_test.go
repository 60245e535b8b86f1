package engine_test

import (
	"slices"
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
