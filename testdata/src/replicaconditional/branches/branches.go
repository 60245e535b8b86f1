package branches

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
)

type Spec struct {
	Replicas *int32
	Workers  int
}

type LeaderElectionParams struct {
	LeaderElect                     bool
	ResourceName, ResourceNamespace string
	LeaseDuration, RenewDeadline    time.Duration
}

type Params struct {
	LeaderElection *LeaderElectionParams
	RetryPeriod    time.Duration
	AntiAffinity   bool
}

func WholeStruct(spec Spec, params *Params) {
	if spec.Replicas != nil && *spec.Replicas > 1 {
		params.LeaderElection = &LeaderElectionParams{LeaderElect: true, ResourceName: "shop"} // want "Replicas"
	}
}

func Reversed(replicas int, election *LeaderElectionParams) {
	if 2 <= replicas {
		election.LeaseDuration = time.Minute // want "replicas"
	}
}

func Else(replicas int, election *LeaderElectionParams) {
	if replicas == 1 {
		election.LeaderElect = false
	} else {
		election.ResourceNamespace = "shop" // want "replicas"
	}
}

func Switch(replicaCount int, election *LeaderElectionParams) {
	switch replicaCount {
	case 0, 1:
	default:
		election.ResourceName = "shop" // want "replicaCount"
	}
}

func EarlyReturn(deployment *appsv1.Deployment, opts *ctrl.Options) {
	if ptr.Deref(deployment.Spec.Replicas, 1) < 2 {
		return
	}
	opts.LeaderElectionID = "shop" // want "(?i)replica"
}

func NamedBoolean(spec Spec, opts *ctrl.Options) {
	highlyAvailable := *spec.Replicas > 1
	if highlyAvailable {
		opts.LeaseDuration = ptr.To(time.Minute) // want "(?i)replica"
	}
}

func (s Spec) isHA() bool { return s.Replicas != nil && *s.Replicas > 1 }

func Predicate(spec Spec, election *LeaderElectionParams) {
	if spec.isHA() {
		election.RenewDeadline = time.Minute // want "(?i)replica"
	}
}

func CountUnderAnotherName(spec Spec, election *LeaderElectionParams) {
	if n := *spec.Replicas; n != 1 {
		election.ResourceName = "shop" // want "(?i)replica"
	}
}

func Returned(replicas int) *LeaderElectionParams {
	if replicas > 1 {
		return &LeaderElectionParams{LeaderElect: true, ResourceName: "shop"} // want "replicas"
	}
	return nil
}

func OneFindingForOneBranch(replicas int, election *LeaderElectionParams) {
	if replicas > 1 {
		election.LeaseDuration = time.Minute // want "replicas"
		election.RenewDeadline = 40 * time.Second
	}
}
