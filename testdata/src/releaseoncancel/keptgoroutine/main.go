// The fix is withheld: a goroutine that the manager does not own writes to the cluster.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "never set"
	})
	stub.Must(err)
	go func() {
		<-mgr.Elected()
		stub.WorkForever()
	}()
	stub.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
