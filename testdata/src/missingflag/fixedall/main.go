// Each new flag defaults to the value in use.
package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	probes := flag.String("probes", ":8081", "Address of the probes.") // also in the Service
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		HealthProbeBindAddress:  *probes,
		LeaderElection:          true,
		LeaderElectionID:        lockName, // must match the role // want "add --"
		LeaderElectionNamespace: "kube-system",
	}))
}

const lockName = "shop"
