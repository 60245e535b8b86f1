// The fix is withheld: the name is not known where the flags are defined.
package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	flag.Parse()
	name := "shop"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   *elect,
		LeaderElectionID: name + "-lock", // want "add --"
	}))
}
