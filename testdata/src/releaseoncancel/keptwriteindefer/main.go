// The fix is withheld: a deferred call writes to the cluster.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "first|after"
	})
	stub.Must(err)
	defer stub.Write()
	stub.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
