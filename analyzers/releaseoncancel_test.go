package analyzers

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/symbolic"
)

func TestObstaclesAreCertain(t *testing.T) {
	line := func(n int) place.Position { return place.Position{Name: "main.go", Line: n} }
	action := &election.Action{Name: "Delete", Place: place.Place{Pos: line(9)}}
	for name, test := range map[string]struct {
		library  election.Library
		shutdown election.Shutdown
		want     string
	}{
		"a call that was not read":   {shutdown: election.Shutdown{Unread: action, Work: action}},
		"a wait":                     {shutdown: election.Shutdown{Lingers: action, Work: action}},
		"a goroutine that may write": {shutdown: election.Shutdown{Outlives: &election.Outliving{Start: line(3), Call: "Sync", At: line(4)}}},
		"a goroutine that does": {
			shutdown: election.Shutdown{Outlives: &election.Outliving{Start: line(3), Call: "Delete", At: line(4), Certain: true}},
			want:     "stop the goroutine or callback at main.go:3, which writes to the cluster (Delete at main.go:4), before Run returns",
		},
		"a write":       {shutdown: election.Shutdown{Write: action}, want: "stop writing to the cluster after Run returns (Delete at main.go:9)"},
		"an early exit": {shutdown: election.Shutdown{EarlyExit: action}, want: "wait for Run before exiting (main.go:9)"},
		"no signal":     {shutdown: election.Shutdown{Trigger: election.NotOnSignal}, want: "give Run a context that SIGTERM cancels"},
		"no context": {
			library: election.Library{Module: "client-go"}, shutdown: election.Shutdown{NoContext: true},
			want: "upgrade client-go to a version whose Run takes a context",
		},
		"an old library": {
			library: election.Library{Module: "controller-runtime", Version: "v0.8.3", StopsWorkSince: "v0.9.0"},
			want:    "upgrade controller-runtime from v0.8.3 to v0.9 or later, which stops the controllers before it releases",
		},
	} {
		test.shutdown.Call = "Run"
		site := &election.Site{Library: test.library, Shutdowns: []election.Shutdown{test.shutdown}, Entry: &election.Entry{Graph: &symbolic.Graph{}}}
		site.GracefulTimeout.Value = site.Entry.Graph.Add(symbolic.Term{Kind: symbolic.Unset})
		if got := strings.Join(obstacles(site), "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
