package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	var elect bool
	flag.BoolVar(&elect, "leader-elect", false, "")
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   false, // want "--leader-elect"
		LeaderElectionID: "shop",
	}))
}
