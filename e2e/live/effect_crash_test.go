package live

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// These effects show what follows when a leader's process dies and its Pod object stays,
// as it does when the node is lost.

func deadLeaderIsReplaced(s *stage) {
	createPodObjects(s)
	leader, successor := s.startLeader(), s.startStandby()
	holder := s.holder()
	leader.kill()
	successor.awaitWork()
	s.requireHolderOtherThan(holder)
}

func deadLeaderBlocksSuccessor(s *stage) {
	node := createPodObjects(s)
	leader := s.startLeader()
	leader.kill()

	successor := s.start(1)
	successor.awaitLog("Not the leader. Waiting.", repeatedly)
	successor.requireNoWork()
	var lock corev1.ConfigMap
	must(s, s.get("operator", &lock))
	if owners := lock.OwnerReferences; len(owners) != 1 || owners[0].Name != leader.name {
		s.Fatalf("the lock's owners are %v, want the dead %s", owners, leader.name)
	}

	// The lock has no expiry, so it takes word from outside to free it.
	node.Status.Conditions[0].Status = corev1.ConditionUnknown
	must(s, s.cluster.client.Status().Update(s.Context(), node))
	successor.awaitWork()
}

// createPodObjects registers a ready node, and on it a Pod for each replica.
func createPodObjects(s *stage) *corev1.Node {
	s.Helper()
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: s.namespace},
		Status: corev1.NodeStatus{
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	}
	s.create(node)
	for ordinal := range s.replicas {
		s.create(&corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: podName(ordinal)},
			Spec: corev1.PodSpec{
				NodeName:   node.Name,
				Containers: []corev1.Container{{Name: "operator", Image: "example.com/operator:v1"}},
			},
		})
	}
	return node
}
