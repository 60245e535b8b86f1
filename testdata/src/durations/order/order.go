package order

import (
	"context"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func LeaseEqualsDefaultDeadline() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true,
		LeaseDuration:  ptr.To(10 * time.Second), // want "lease duration 10s.*renew deadline 10s"
	}))
}

func DeadlineAboveDefaultLease() {
	deadline := 20 * time.Second
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, RenewDeadline: &deadline})) // want "15s.*20s"
}

func RetryTooCloseToDefaultDeadline() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, RetryPeriod: new(9 * time.Second)})) // want "9s"
}

func DeadlineExactlyAtJitter() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, RenewDeadline: ptr.To(2400 * time.Millisecond)})) // want `2\.4s`
}

func DeadlineJustAboveJitter() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, RenewDeadline: ptr.To(2401 * time.Millisecond)}))
}

func PointerToZeroIsNotDefaulted() {
	var lease time.Duration
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: &lease})) // want "lease duration"
}

func NegativeRetry() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, RetryPeriod: ptr.To(-time.Second)})) // want "-1s"
}

func NotValidatedWithElectionOff() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaseDuration: ptr.To(time.Second)}))
}

func CustomLockStillUsesTimings() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:                      true,
		LeaderElectionResourceLockInterface: stub.Lock(),
		LeaseDuration:                       ptr.To(5 * time.Second), // want "5s.*10s"
	}))
}

func ClientGoDefaultsNothing(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: stub.Lock(), LeaseDuration: time.Minute, RenewDeadline: 30 * time.Second}) // want "(?i)retry ?period"
}

func OneBranchIsWrongByItself(fast bool) {
	opts := ctrl.Options{LeaderElection: true}
	if fast {
		opts.LeaseDuration = ptr.To(4 * time.Second) // want "4s.*10s"
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}
