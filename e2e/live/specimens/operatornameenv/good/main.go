// This operator takes its lock name from a flag, whatever OPERATOR_NAME says.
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
	lockName := flag.String("leader-election-id", "operator", "Name of the Lease.")
	flag.Parse()

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:                 probe.NoMetrics(),
		LeaderElection:          true,
		LeaderElectionID:        *lockName,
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
