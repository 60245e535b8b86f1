package live

import (
	"time"

	"github.com/lelint/lelint/e2e/internal/probe"
)

// These effects show what becomes of the Lease when the leader's work cannot start.

func holdsLeaseWithoutWorking(s *stage) {
	leader := startFaulty(s)
	leader.awaitLog(probe.Failed, 1)
	standby := s.startStandby()

	failed := s.lease().Spec
	expiry := failed.RenewTime.Add(time.Duration(*failed.LeaseDurationSeconds) * time.Second)
	await(s, "the Lease is renewed past the time at which it would have expired", func() bool { return s.lease().Spec.RenewTime.After(expiry) })

	s.requireHolder(leader.name)
	leader.requireNoWork()
	standby.awaitStandby()
}

func makesWayAfterFailure(s *stage) {
	startFaulty(s).awaitFailure(probe.Failed)
	successor := s.start(1)
	successor.awaitWork()
	s.requireHolder(successor.name)
}

// startFaulty runs the first replica, such that it alone fails to set up its work.
func startFaulty(s *stage) *pod {
	s.Helper()
	usual := s.envPerPod
	defer func() { s.envPerPod = usual }()
	s.envPerPod = append([]string{probe.Faulty}, usual...)
	return s.start(0)
}
