// This operator gives its election flag to the manager.
package main

import (
	"flag"
	"log"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lelint/lelint/e2e/internal/probe"
)

func main() {
	probe.SetUpLogging()
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	flag.Parse()
	log.Printf("leader election: %t", *elect)

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:                 probe.NoMetrics(),
		LeaderElection:          *elect,
		LeaderElectionID:        "operator",
		LeaderElectionNamespace: os.Getenv("POD_NAMESPACE"),
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Add(probe.Worker{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
