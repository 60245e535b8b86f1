package app

import (
	"context"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

type Elector struct{ Identity string }

func (e Elector) Run(ctx context.Context) {
	lock := &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: e.Identity}}
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}
