package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	ctx := ctrl.SetupSignalHandler()
	go func() {
		stub.Must(mgr.Start(ctx)) // want "wait"
	}()
	<-ctx.Done()
}
