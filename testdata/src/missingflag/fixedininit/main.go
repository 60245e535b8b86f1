// The flags are defined in another function.
package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   elect,
		LeaderElectionID: "shop", // want "add --"
	}))
}

var elect bool

func init() {
	flag.BoolVar(&elect, "leader-elect", false, "Elect a leader.")
}
