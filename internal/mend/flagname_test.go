package mend

import (
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/symbolic"
)

// siteWithFlags returns a site of a program with these flags, of which the first is its switch.
func siteWithFlags(names []string) *election.Site {
	graph := &symbolic.Graph{}
	site := &election.Site{Entry: &election.Entry{Graph: graph}}
	unset := graph.Add(symbolic.Term{Kind: symbolic.Unset})
	for i, name := range names {
		graph.Flags = append(graph.Flags, &symbolic.Flag{ID: i + 1, Name: name})
	}
	site.Settings[election.Enabled].Value = graph.Add(symbolic.Term{Kind: symbolic.FromFlag, Flag: 1, Args: []symbolic.Ref{unset}})
	return site
}

func TestFlagName(t *testing.T) {
	const conventional = "leader-election-id leader-election-namespace leader-elect-lease-duration"
	for existing, want := range map[string]string{
		"leader-elect":                        conventional,
		"enable-leader-election":              conventional,
		"ha node-selection":                   conventional,
		"leader-elect scheduler-leader-elect": conventional,
		"leader-elect lease-duration":         conventional,

		"leader-elect leader-elect-resource-name":     "leader-elect-resource-name leader-elect-resource-namespace leader-elect-lease-duration",
		"leader-elect leader-elect-retry-period":      "leader-elect-id leader-elect-namespace leader-elect-lease-duration",
		"leader-elect leader-election-lease-duration": "leader-election-id leader-election-namespace leader-election-lease-duration",
		"manager-leader-elect":                        "manager-leader-elect-id manager-leader-elect-namespace manager-leader-elect-lease-duration",
		"app-enable-leader-election":                  "app-leader-election-id app-leader-election-namespace app-leader-election-lease-duration",
		"enable_leader_election":                      "leader_election_id leader_election_namespace leader_election_lease_duration",
		"leader-election.enabled":                     "leader-election.id leader-election.namespace leader-election.lease-duration",
		"enableLeaderElection":                        "leaderElectionID leaderElectionNamespace leaderElectionLeaseDuration",
	} {
		site := siteWithFlags(strings.Fields(existing))
		got := FlagName(site, election.ID) + " " + FlagName(site, election.Namespace) + " " + FlagName(site, election.Lease)
		if got != want {
			t.Errorf("beside %s: got %s, want %s", existing, got, want)
		}
	}
}
