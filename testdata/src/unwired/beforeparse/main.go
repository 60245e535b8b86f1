package main

import (
	"flag"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "")
	lease := flag.Duration("leader-elect-lease-duration", time.Minute, "")
	opts := ctrl.Options{
		LeaderElection:   *elect, // want "--leader-elect .*(?i:parse)"
		LeaderElectionID: "shop",
		LeaseDuration:    lease,
	}
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}
