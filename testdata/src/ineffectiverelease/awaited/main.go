package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	ctx := ctrl.SetupSignalHandler()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		stub.Must(mgr.Start(ctx))
	}()
	<-ctx.Done()
	<-stopped
}
