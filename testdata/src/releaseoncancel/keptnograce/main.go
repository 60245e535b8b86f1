// The fix is withheld: graceful shutdown is turned off.
package main

import (
	"time"

	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:          true, // want "first|GracefulShutdownTimeout"
		GracefulShutdownTimeout: ptr.To[time.Duration](0),
	})
	stub.Must(err)
	stub.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
