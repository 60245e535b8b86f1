package app

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Run(ctx context.Context) error {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "never set"
	})
	stub.Must(err)
	return mgr.Start(ctx)
}
