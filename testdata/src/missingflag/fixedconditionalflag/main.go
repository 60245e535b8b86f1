// The new flags must not land in a branch.
package main

import (
	"flag"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	if os.Getenv("DEV") != "" {
		flag.Bool("trace", false, "")
	}
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   *elect,
		LeaderElectionID: "shop", // want "add --"
	}))
}
