package units

import (
	"context"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

const leaseTime = 30 * time.Second

func Missing(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:          stub.Lock(),
		LeaseDuration: 15, // want "15ns"
		RenewDeadline: 10,
		RetryPeriod:   2,
	})
}

func UnderOneSecond(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:          stub.Lock(),
		LeaseDuration: 900 * time.Millisecond, // want "900ms"
		RenewDeadline: 600 * time.Millisecond,
		RetryPeriod:   100 * time.Millisecond,
	})
}

func AppliedTwice() {
	lease := leaseTime
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: ptr.To(lease * time.Second)})) // want "unit|twice"
}

func ScaledLater() {
	lease := time.Duration(30)
	lease *= time.Second
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: &lease}))
}

func seconds(n int) *time.Duration { return ptr.To(time.Duration(n) * time.Second) }

func ScaledByHelper() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: seconds(60), RenewDeadline: seconds(40), RetryPeriod: seconds(5)}))
}
