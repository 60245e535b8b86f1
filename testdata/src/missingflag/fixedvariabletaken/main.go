// The usual variable names are in use.
package main

import (
	"flag"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	flag.Parse()
	leaderElectionID := "logged"
	log.Print(leaderElectionID, leaderElectionNamespace)
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   *elect,
		LeaderElectionID: "shop", // want "add --"
	}))
}

const leaderElectionNamespace = "logged"
