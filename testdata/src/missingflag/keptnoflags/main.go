// The fix is withheld: the program parses no flags.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   true,
		LeaderElectionID: "shop", // want "add --"
	}))
}
