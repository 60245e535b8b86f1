// Both fixes edit one line.
package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: *elect, LeaderElectionID: "shop"})) // want "^missingflag" "^releaseoncancel"
}
