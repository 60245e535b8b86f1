package live

import (
	"syscall"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lelint/lelint/e2e/internal/probe"
)

// These effects show what a leader does between SIGTERM and its exit.

func keepsLeaseAfterSIGTERM(s *stage) {
	holder := terminateLeader(s)
	s.requireHolder(holder)
	s.startStandby()
}

func freesLeaseAfterSIGTERM(s *stage) {
	terminateLeader(s)
	s.requireHolder("")

	successor := s.start(1)
	successor.awaitWork()
	if successor.count(leaseIsHeld) > 0 {
		s.Error("the successor had to wait for the Lease")
	}
}

// terminateLeader runs a leader, stops it as a kubelet would, and returns its identity.
func terminateLeader(s *stage) string {
	s.Helper()
	leader := s.startLeader()
	holder := s.holder()
	leader.signal(syscall.SIGTERM)
	leader.awaitExit()
	return holder
}

func writesWhileSuccessorLeads(s *stage) {
	leader, successor := s.startLeader(), s.startStandby()
	holder := s.holder()
	leader.signal(syscall.SIGTERM)
	successor.awaitWork()

	allowFinalWrite(s, leader)
	s.requireHolderOtherThan(holder)
	successor.awaitWork()
}

func writesBeforeSuccessorLeads(s *stage) {
	leader, successor := s.startLeader(), s.startStandby()
	holder := s.holder()
	leader.signal(syscall.SIGTERM)

	allowFinalWrite(s, leader)
	successor.awaitStandby()
	s.requireHolder(holder)

	leader.resume()
	successor.awaitWork()
}

// allowFinalWrite moves a stopping leader from the pause before its last write to the pause after it.
func allowFinalWrite(s *stage, leader *pod) {
	s.Helper()
	const name = "final-state"
	leader.awaitLog(probe.Paused, 1)
	if err := s.get(name, &corev1.ConfigMap{}); !apierrors.IsNotFound(err) {
		s.Fatalf("get %s before it is written: %v, want not found", name, err)
	}
	leader.resume()
	leader.awaitLog(probe.Paused, 2)
	must(s, s.get(name, &corev1.ConfigMap{}))
}
