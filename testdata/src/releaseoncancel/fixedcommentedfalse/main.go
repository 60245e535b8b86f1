// A commented-out false is not the line to restore.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "never set"
		// LeaderElectionReleaseOnCancel: false,
	})
	stub.Must(err)
	stub.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
