// A literal on one line stays on one line.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop" /* in use */})) // want "never set"
}
