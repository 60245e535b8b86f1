package branches

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
)

func TaglessSwitch(spec Spec, opts *ctrl.Options) {
	switch {
	case spec.Replicas == nil:
	case *spec.Replicas >= 2:
		opts.LeaderElectionNamespace = "shop" // want "(?i)replica"
	}
}

func NegatedPredicate(spec Spec, opts *ctrl.Options) {
	if !spec.isHA() {
		return
	}
	opts.RetryPeriod = ptr.To(5 * time.Second) // want "(?i)replica"
}

func SetAgainAfterwards(replicas int, election *LeaderElectionParams) {
	if replicas > 1 {
		election.ResourceName = "shop-ha"
	}
	if election.ResourceName == "" {
		election.ResourceName = "shop"
	}
}

func OneFieldMissingOnOneSide(replicas int, election *LeaderElectionParams) {
	if replicas > 1 {
		election.ResourceName = "shop"
		election.LeaseDuration = time.Minute // want "LeaseDuration"
	} else {
		election.ResourceName = "shop"
	}
}

func WaitsForARollout(deployment *appsv1.Deployment, election *LeaderElectionParams) {
	if deployment.Status.ReadyReplicas < *deployment.Spec.Replicas {
		return
	}
	election.ResourceName = "shop"
}

type ClusterStatus struct {
	Leader       string
	ResourceName string
}

func AnotherKindOfLeader(replicas int, status *ClusterStatus) {
	if replicas > 1 {
		status.Leader = "shop-0"
		status.ResourceName = "shop"
	}
}

func LoopOverReplicas(replicas int, all []LeaderElectionParams) {
	for i := 0; i < replicas; i++ {
		all[i].ResourceName = "shop"
	}
}
