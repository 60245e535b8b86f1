package election

import (
	"strings"
	"testing"
)

func TestFlagSetting(t *testing.T) {
	for key := range NumKeys {
		if got, ok := FlagSetting(ConventionalFlag(key)); !ok || got != key {
			t.Errorf("%s is for %v, want %v", ConventionalFlag(key), got, key)
		}
	}
	for want, names := range map[Key]string{
		Enabled: `leader-elect LEADER_ELECTION enableLeaderElection leader-election.enabled use-leader-election
			disable-leader-election LEADER_ELECTION_DISABLED no_leader_election skip-leader-election`,
		Release: "leader-election-release-on-cancel",
		ID:      "leader-election-id election-id leader-election-name leader-elect-resource-name leader-lock-name leader-lease-name",
		Namespace: `leader-election-namespace leader-elect-resource-namespace leader-election-lock-namespace
			leader-election-lease-namespace`,
		Lease: "leader-elect-lease-duration lease-duration leaseDurationSeconds leader-election-duration",
		Renew: "leader-elect-renew-deadline renew-deadline-seconds leader-lease-renew-deadline",
		Retry: "leaderElectionRetryPeriod leader-lease-retry-period",
		Lock:  "leader-elect-resource-lock leader-election-lock-type",
	} {
		for name := range strings.FieldsSeq(names) {
			if got, named := FlagSetting(name); !named || got != want {
				t.Errorf("%s is not taken for the %s", name, want.Noun())
			}
		}
	}
	for name := range strings.FieldsSeq("node-selection node-lease-duration leader-election-labels retry-period lock-name election-timeout scheduler-leader-elect") {
		if got, named := FlagSetting(name); named {
			t.Errorf("%s is taken for the %s", name, got.Noun())
		}
	}
}
