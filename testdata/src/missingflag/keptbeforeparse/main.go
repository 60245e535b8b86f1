// The fix is withheld: the literal is evaluated before Parse.
package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	probes := flag.String("probes", "", "")
	opts := ctrl.Options{LeaderElection: true, LeaderElectionID: "shop"}
	flag.Parse()
	opts.HealthProbeBindAddress = *probes
	stub.Serve(ctrl.NewManager(stub.Config, opts)) // want "add --"
}
