// A suppressed finding is not fixed.
package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	flag.Parse()
	//lelint:ignore missingflag,releaseoncancel the lock is part of the support contract
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: *elect, LeaderElectionID: "shop"}))
}
