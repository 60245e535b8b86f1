package branches

import (
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

func OnlyTheSwitch(spec Spec, params *Params) {
	params.LeaderElection = &LeaderElectionParams{LeaderElect: *spec.Replicas > 1, ResourceName: "shop"}
	if *spec.Replicas > 1 {
		params.LeaderElection.LeaderElect = true
	}
}

func OnlyTheSwitchOfAManager(replicas int, opts *ctrl.Options) {
	if replicas > 1 {
		opts.LeaderElection = true
	}
}

func StructWithOnlyTheSwitch(replicas int, params *Params) {
	if replicas == 1 {
		params.LeaderElection = &LeaderElectionParams{LeaderElect: false}
	}
}

func BothBranches(replicas int, election *LeaderElectionParams) {
	if replicas > 1 {
		election.LeaseDuration = 137 * time.Second
	} else {
		election.LeaseDuration = 270 * time.Second
	}
}

func SingleNodeTuning(controlPlaneReplicas int) LeaderElectionParams {
	election := LeaderElectionParams{LeaseDuration: 137 * time.Second, RenewDeadline: 107 * time.Second}
	if controlPlaneReplicas == 1 {
		election.LeaseDuration, election.RenewDeadline = 270*time.Second, 240*time.Second
	}
	return election
}

func BothReturn(replicas int) LeaderElectionParams {
	if replicas == 1 {
		return LeaderElectionParams{LeaseDuration: 270 * time.Second}
	}
	return LeaderElectionParams{LeaseDuration: 137 * time.Second}
}

func ScaledToZero(replicas int, election *LeaderElectionParams) {
	if replicas == 0 {
		return
	}
	election.ResourceName = "shop"
}

func RejectsABadCount(replicas int, election *LeaderElectionParams) error {
	if replicas > 5 {
		return errors.New("too many replicas")
	}
	election.ResourceName = "shop"
	return nil
}

func NilCheckOnly(spec Spec, election *LeaderElectionParams) {
	if spec.Replicas != nil {
		election.ResourceName = "shop"
	}
}

func AnotherCount(spec Spec, election *LeaderElectionParams) {
	if spec.Workers > 1 {
		election.LeaseDuration = time.Minute
	}
}

func NotAboutElection(replicas int, params *Params) {
	if replicas > 1 {
		params.AntiAffinity = true
		params.RetryPeriod = time.Second
	}
}
