// The fix is withheld: a pod is stopped with SIGTERM, not SIGINT.
package main

import (
	"context"
	"os"
	"os/signal"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "first.*SIGTERM"
	})
	stub.Must(err)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	stub.Must(mgr.Start(ctx))
}
