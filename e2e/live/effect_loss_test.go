package live

import (
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// These effects show what a leader does when its Lease is taken from it.

const (
	usurper        = "usurper"
	stoppedLeading = "stopped leading"
)

func worksOnWithoutLease(s *stage) {
	former := s.startLeader()
	usurpLease(s)
	former.awaitLog(stoppedLeading, 1)
	for range repeatedly {
		former.awaitWork()
	}
	s.requireHolder(usurper)
}

func exitsWithoutLease(s *stage) {
	former := s.startLeader()
	usurpLease(s)
	former.awaitFailure(stoppedLeading)
	s.requireHolder(usurper)
}

func neverCampaignsAgain(s *stage) {
	former := s.startLeader()
	usurpLease(s)
	former.awaitLog(stoppedLeading, 1)
	attempts := former.count(leaseIsHeld)

	// A candidate's attempts measure the time in which the former leader would have made its own.
	candidate := s.startStandby()
	for range repeatedly {
		candidate.awaitStandby()
	}
	if former.hasExited() || former.count(leaseIsHeld) != attempts {
		s.Fatalf("%s has exited or campaigned again", former.name)
	}
}

func leadsAgain(s *stage) {
	former := s.startLeader()
	usurpLease(s)
	former.awaitLog(stoppedLeading, 1)
	former.awaitNext(leaseIsHeld)
	must(s, s.cluster.client.Delete(s.Context(), s.lease()))
	former.awaitWork()
	s.requireHolder(former.name)
}

// usurpLease leaves the Lease as a leader finds it after a network partition: in other hands.
func usurpLease(s *stage) {
	s.Helper()
	patch := `{"spec": {"holderIdentity": "` + usurper + `", "leaseDurationSeconds": 3600}}`
	must(s, s.cluster.client.Patch(s.Context(), s.lease(), client.RawPatch(types.MergePatchType, []byte(patch))))
}
