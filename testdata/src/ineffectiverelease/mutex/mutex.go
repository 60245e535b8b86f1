package mutex

import (
	"context"

	"k8s.io/client-go/tools/leaderelection"

	"example.com/fixtures/stub"
)

func Migrate() {
	ctx, release := context.WithCancel(context.Background())
	defer release()
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:            stub.Lock(),
		ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) {
				defer release()
				stub.Write()
			},
			OnStoppedLeading: func() {},
		},
	})
	stub.Write()
}
