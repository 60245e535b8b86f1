// The fix is withheld: main does not wait for Start.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "first"
	})
	stub.Must(err)
	ctx := ctrl.SetupSignalHandler()
	go func() { stub.Must(mgr.Start(ctx)) }()
	<-ctx.Done()
}
