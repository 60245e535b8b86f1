package live

import (
	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// requireLeases returns the namespace's Leases, of which there must be exactly want.
func (s *stage) requireLeases(want int) []coordinationv1.Lease {
	s.Helper()
	var leases coordinationv1.LeaseList
	must(s, s.cluster.client.List(s.Context(), &leases, client.InNamespace(s.namespace)))
	if len(leases.Items) != want {
		s.Fatalf("found %d Leases, want %d: %v", len(leases.Items), want, leases.Items)
	}
	return leases.Items
}

func (s *stage) lease() *coordinationv1.Lease {
	s.Helper()
	return &s.requireLeases(1)[0]
}

// holder returns the identity in the only Lease, which is empty after a release.
func (s *stage) holder() string {
	s.Helper()
	return ptr.Deref(s.lease().Spec.HolderIdentity, "")
}

func (s *stage) requireHolder(want string) {
	s.Helper()
	if got := s.holder(); got != want {
		s.Fatalf("the Lease's holder is %q, want %q", got, want)
	}
}

func (s *stage) requireHolderOtherThan(former string) {
	s.Helper()
	if got := s.holder(); got == former || got == "" {
		s.Fatalf("the Lease's holder is %q, want a successor to %q", got, former)
	}
}
