// The fix is withheld: the caller goes on working, but only after an error.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	if err := run(); err != nil {
		stub.Write()
	}
}

func run() error {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "first|after"
	})
	stub.Must(err)
	return mgr.Start(ctrl.SetupSignalHandler())
}
