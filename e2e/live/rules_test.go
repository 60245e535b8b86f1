package live

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/harness"
)

// specimen is a program or a manifest, with what must be seen when it runs.
type specimen struct {
	// path is "<rule>/bad*" or "<rule>/good*" under specimens, with ".yaml" for a manifest.
	path   string
	effect effect
}

// effect runs a specimen and fails the test unless it behaves in one particular way.
type effect func(*stage)

func specimens() []specimen {
	return []specimen{
		{"releaseoncancel/bad", keepsLeaseAfterSIGTERM},
		{"releaseoncancel/good", freesLeaseAfterSIGTERM},

		{"ineffectiverelease/bad", keepsLeaseAfterSIGTERM},
		{"ineffectiverelease/good", freesLeaseAfterSIGTERM},

		{"unsaferelease/bad", writesWhileSuccessorLeads},
		{"unsaferelease/good", writesBeforeSuccessorLeads},

		{"unwired/bad", withArgs(bothWorkHolding(0), "--leader-elect")},
		{"unwired/good", withArgs(onlyOneWorks, "--leader-elect")},

		{"durations/bad-order", failsAtStartUp("leaseDuration must be greater than renewDeadline")},
		{"durations/bad-unit", neverLeads("spec.leaseDurationSeconds: Invalid value: 0")},
		{"durations/good", keepsLeading},

		{"lockname/bad-invalid", neverLeads("a lowercase RFC 1123 subdomain must consist of")},
		{"lockname/bad-empty", failsAtStartUp("LeaderElectionID must be configured")},
		{"lockname/bad-per-process", bothWorkHolding(2)},
		{"lockname/good", onlyOneWorks},

		{"locktype/bad", failsAtStartUp("configmapsleases lock is removed")},
		{"locktype/good", keepsLeading},

		{"identity/bad", bothWorkHolding(1)},
		{"identity/good", onlyOneWorks},

		{"lostlease/bad", worksOnWithoutLease},
		{"lostlease/bad-once", neverCampaignsAgain},
		{"lostlease/good", exitsWithoutLease},
		{"lostlease/good-loop", leadsAgain},

		{"idleleader/bad", holdsLeaseWithoutWorking},
		{"idleleader/good", makesWayAfterFailure},

		{"operatornameenv/bad", withEnvPerPod(bothWorkHolding(2), "OPERATOR_NAME")},
		{"operatornameenv/good", withEnvPerPod(onlyOneWorks, "OPERATOR_NAME")},

		{"leaderforlife/bad", deadLeaderBlocksSuccessor},
		{"leaderforlife/good", deadLeaderIsReplaced},

		{"leaserbac/bad-no-update.yaml", leadsOnceAndNeverAgain},
		{"leaserbac/bad-named-create.yaml", neverLeads("cannot create resource")},
		{"leaserbac/good.yaml", keepsLeading},

		{"undefinedarg/bad-name.yaml", failsAtStartUp("flag provided but not defined: -leader-election")},
		{"undefinedarg/bad-value.yaml", failsAtStartUp(`invalid value "30" for flag`)},
		{"undefinedarg/good.yaml", keepsLeading},

		{"electionoff/bad.yaml", bothWorkHolding(0)},
		{"electionoff/good.yaml", onlyOneWorks},

		{"sharedlock/bad.yaml", workInTurn},
		{"sharedlock/good.yaml", bothWorkHolding(2)},

		{"copiedlock/bad", withNeighbour(workInTurn)},
		{"copiedlock/good", withNeighbour(bothWorkHolding(2))},

		{"readiness/bad.yaml", readyOnlyAsLeader},
		{"readiness/good.yaml", readyAsStandby},

		{"leaderonly/bad", standbyRefusesConnections},
		{"leaderonly/good", standbyServes},

		{"unguardedwork/bad", standbyWrites},
		{"unguardedwork/good", onlyLeaderWrites},

		{"sharedlimiter/bad", losesLeaseUnderLoad},
		{"sharedlimiter/good", keepsLeaseUnderLoad},
	}
}

func TestRules(t *testing.T) {
	cluster := startCluster(t)
	programs := newPrograms(t)
	for _, s := range specimens() {
		t.Run(s.name(), func(t *testing.T) {
			t.Parallel()
			t.Run("lint", s.checkVerdict)
			t.Run("effect", func(t *testing.T) { s.effect(newStage(t, cluster, programs, s)) })
		})
	}
}

// checkVerdict looks only at the specimen's own rule: the programs are too small to satisfy all the others.
func (s specimen) checkVerdict(t *testing.T) {
	findings := harness.Findings(t, ".", s.lintArgs()...)
	reported := slices.ContainsFunc(findings, func(f harness.Finding) bool { return f.Rule == s.rule() })
	if reported != s.isBad() {
		t.Errorf("%s reported: %t, want %t; findings: %+v", s.rule(), reported, s.isBad(), findings)
	}
}

func (s specimen) lintArgs() []string {
	if s.isManifest() {
		return []string{"-manifests", s.location(), "./specimens/deployed/..."}
	}
	return []string{"-manifests", "none", s.location()}
}

func (s specimen) name() string     { return strings.TrimSuffix(s.path, ".yaml") }
func (s specimen) location() string { return "./specimens/" + s.path }
func (s specimen) rule() string     { return path.Dir(s.path) }
func (s specimen) isBad() bool      { return strings.HasPrefix(path.Base(s.path), "bad") }
func (s specimen) isManifest() bool { return path.Ext(s.path) == ".yaml" }
