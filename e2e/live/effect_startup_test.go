package live

// These effects show whether a program comes to lead at all.

// repeatedly is how often a refusal must be logged to show that the program retries it.
const repeatedly = 3

func keepsLeading(s *stage) {
	leader := s.startLeader()
	holder, acquired := s.holder(), s.lease().Spec.RenewTime
	await(s, "the Lease is renewed", func() bool { return !s.lease().Spec.RenewTime.Equal(acquired) })
	s.requireHolder(holder)
	leader.awaitWork()
}

func failsAtStartUp(message string) effect {
	return func(s *stage) {
		candidate := s.start(0)
		candidate.awaitFailure(message)
		candidate.requireNoWork()
		s.requireLeases(0)
	}
}

// neverLeads shows a process that stays up and is refused again and again.
func neverLeads(refusal string) effect {
	return func(s *stage) {
		candidate := s.start(0)
		candidate.awaitLog(refusal, repeatedly)
		if candidate.hasExited() {
			s.Error("the process ended, want it to stay up and retry")
		}
		candidate.requireNoWork()
		s.requireLeases(0)
	}
}

// leadsOnceAndNeverAgain is the fate of a program that may create a Lease but not update it.
func leadsOnceAndNeverAgain(s *stage) {
	const refusal = "cannot update resource"
	first := s.startLeader()
	holder := s.holder()
	first.awaitFailure("leader election lost")
	first.awaitLog(refusal, 1)

	// A standby tries an update only when it judges the Lease to have expired.
	restarted := s.start(0)
	restarted.awaitLog(refusal, repeatedly)
	restarted.requireNoWork()
	s.requireHolder(holder)
}
