// The fix is withheld: the literal has no election field to stand beside.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	opts := ctrl.Options{}
	opts.LeaderElection = true // want "never set"
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}
