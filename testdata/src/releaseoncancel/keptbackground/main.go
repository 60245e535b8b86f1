// The fix is withheld: no signal cancels the context.
package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "first.*SIGTERM"
	})
	stub.Must(err)
	stub.Must(mgr.Start(context.Background()))
}
