package live

import "syscall"

// These effects show how many of two pods are active.

// bothWorkHolding shows two pods at work at once, with so many Leases between them.
func bothWorkHolding(leases int) effect {
	return func(s *stage) {
		first, second := s.startLeader(), s.start(1)
		second.awaitWork()
		first.awaitWork()
		second.awaitWork()
		s.requireLeases(leases)
	}
}

// onlyOneWorks shows that the second pod is turned away at each try while the first works.
func onlyOneWorks(s *stage) {
	leader := s.startLeader()
	holder := s.holder()
	standby := s.startStandby()
	leader.awaitWork()
	standby.awaitStandby()
	s.requireHolder(holder)
}

// workInTurn shows that nothing but the first pod's Lease keeps the second from working.
// The first must release it on SIGTERM, or the test waits for it to expire.
func workInTurn(s *stage) {
	first, second := s.startLeader(), s.startStandby()
	first.awaitWork()
	second.awaitStandby()
	first.signal(syscall.SIGTERM)
	second.awaitWork()
}
