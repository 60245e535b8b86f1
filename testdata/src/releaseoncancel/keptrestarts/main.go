// The fix is withheld: a loop starts another manager, and works in between.
package main

import (
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	ctx := ctrl.SetupSignalHandler()
	for ctx.Err() == nil {
		stub.Write()
		mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
			LeaderElection: true, // want "never set"
		})
		stub.Must(err)
		log.Print(mgr.Start(ctx))
	}
}
