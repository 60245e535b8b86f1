// The fix is withheld: the options also serve a manager that no signal stops.
package main

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	opts := ctrl.Options{LeaderElection: true} // want "never set"
	other, err := ctrl.NewManager(stub.Config, opts)
	stub.Must(err)
	go func() { stub.Must(other.Start(context.Background())) }()
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}
