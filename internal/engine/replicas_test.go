package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

// checkBranch checks whether the body of a function that no one calls has a one-sided test of the replica count.
func checkBranch(t *testing.T, want bool, decls, body string) {
	t.Helper()
	code := decls + "\nfunc Configure(replicas int, c *Config, args []string) {\n" + body + "\n}"
	if !strings.Contains(decls, "type Config ") {
		code += "\ntype Config struct{}"
	}
	if got := len(enginetest.Model(t, enginetest.Main(code, "")).ReplicaBranches) > 0; got != want {
		t.Errorf("got %t for:\n%s", got, code)
	}
}

func TestReplicaBranchByTheNameOfAField(t *testing.T) {
	for name := range strings.FieldsSeq("LeaderElectionLeaseDuration LeaderElectLeaseDuration LeaderElectResourceName RenewDeadline") {
		checkBranch(t, true, "type Config struct{ "+name+" string }", "if replicas > 1 { c."+name+` = "a" }`)
	}
	// These need a struct that is named for election, by its type or by the field that holds it.
	for name := range strings.FieldsSeq("Name ID Namespace LeaseName LeaseNamespace LeaseDurationSeconds") {
		fields := "struct{ " + name + " string }"
		checkBranch(t, false, "type Config "+fields, "if replicas > 1 { c."+name+` = "a" }`)
		checkBranch(t, true, "type Config struct{ LeaderElection "+fields+" }", "if replicas > 1 { c.LeaderElection."+name+` = "a" }`)
		checkBranch(t, true, "type LeaderElection "+fields, "if replicas > 1 { lib.Use(LeaderElection{"+name+`: "a"}) }`)
	}
	// Other things than elections have leases.
	checkBranch(t, false, "type Config struct{ LeaseDuration, RetryPeriod int }", "c.LeaseDuration = 1; if replicas > 1 { c.RetryPeriod = 1 }")
}

func TestReplicaBranchWithAWholeStruct(t *testing.T) {
	for field := range strings.FieldsSeq("LockName LeaseDuration RenewDeadline RetryPeriod LockID") {
		decls := "type Lock struct{ " + field + " string }\ntype Config struct{ LeaderElection Lock }"
		checkBranch(t, true, decls, "lock := Lock{"+field+`: "a"}; if replicas > 1 { c.LeaderElection = lock }`)
	}
	for name := range strings.FieldsSeq(`Election LeaderElection LeaderElectionConfig LeaderElectionConfiguration LeaderElectionOptions
		LeaderElectionOpts LeaderElectionParams LeaderElectionSettings LeaderElectionSpec`) {
		decls := "type Config struct{ " + name + " lib.LeaderElection; LeaseDuration int }"
		checkBranch(t, true, decls, fmt.Sprintf("if replicas > 1 { c.%s = lib.Load() }", name))
		checkBranch(t, false, decls, "if replicas > 1 { c.LeaseDuration = 1 }")
		checkBranch(t, false, decls, fmt.Sprintf("if replicas > 1 { c.%[1]s.LeaseDuration = 1 } else { c.%[1]s = lib.Load() }", name))
		checkBranch(t, false, decls, fmt.Sprintf("if replicas > 1 { c.%[1]s = lib.Load() } else { c.%[1]s.LeaseDuration = 1 }", name))
	}
	// A field of the same name in another type is not the setting.
	checkBranch(t, true, "type Config struct{ RenewDeadline int }\ntype Sidecar struct{ RenewDeadline int }",
		"c.RenewDeadline = 1; if replicas > 1 { lib.Use(Sidecar{RenewDeadline: 1}) }")
}

func TestReplicaBranchByTheNameOfAnElement(t *testing.T) {
	for name := range strings.FieldsSeq("--lease-duration --renew-deadline --election-id LEASE_DURATION RENEW_DEADLINE ELECTION_ID") {
		checkBranch(t, true, "", `if replicas > 1 { args = append(args, "`+name+`=1") }; lib.Use(args)`)
	}
	checkBranch(t, true, "", `var options []any; if replicas > 1 { options = append(options, lib.WithLeaseDuration(1)) }; lib.Use(options)`)
	for off := range strings.FieldsSeq("--disable-leader-election --no-leader-elect --skip-leader-election --leader-election-disabled") {
		checkBranch(t, false, "", `if replicas > 1 { args = append(args, "--lease-duration=1m") } else { args = append(args, "`+off+`") }`)
	}
}

func TestReplicaBranchByWhereTheCountComesFrom(t *testing.T) {
	for count, want := range map[string]bool{"lib.Replicas()": true, `*flag.Int("replicas", 1, "")`: true, "lib.Workers()": false} {
		checkBranch(t, want, "type Config struct{ RenewDeadline int }", "if n := "+count+"; n > 1 { c.RenewDeadline = 1 }")
	}
}

func TestACommentMakesNoReplicaBranch(t *testing.T) {
	branches := func(comment string) int {
		return len(enginetest.Model(t, `package shop
			func Args(replicas int, args []string) []string {
				`+comment+`
				if replicas > 1 { args = append(args, "--leader_elect_retry_period=5s") }
				return args
			}`).ReplicaBranches)
	}
	if without, with := branches(""), branches("// Election is slower with several."); without != with {
		t.Errorf("got %d branches without the comment, and %d with it", without, with)
	}
}
