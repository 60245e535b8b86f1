package constant

import (
	"context"
	"os"

	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

const component = "shop"

func Constant(ctx context.Context) {
	lock := &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{
		Identity: component + "-operator", // want "shop-operator"
	}}
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}

func Empty(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: &resourcelock.LeaseLock{}}) // want "empty"
}

func ThroughConstructor(ctx context.Context) {
	lock, err := resourcelock.New("leases", "shop", "shop", nil, nil, resourcelock.ResourceLockConfig{Identity: component}) // want "shop"
	stub.Must(err)
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}

func CustomLockOfAManager() {
	lock := &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: component}} // want "shop"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLockInterface: lock}))
}

func elect(ctx context.Context, identity string) {
	lock := &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: identity}}
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}

func PodName(ctx context.Context) { elect(ctx, os.Getenv("POD_NAME")) }
func UUID(ctx context.Context)    { elect(ctx, component+"_"+string(uuid.NewUUID())) }

func HostnameWithFallback(ctx context.Context) {
	host, err := os.Hostname()
	if err != nil {
		host = "unknown"
	}
	elect(ctx, host)
}

func SetAfterTheLiteral(ctx context.Context) {
	lock := &resourcelock.LeaseLock{}
	lock.LockConfig.Identity, _ = os.Hostname()
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}
