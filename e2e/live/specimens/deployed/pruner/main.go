// This is a second program, copied from the operator along with its default lock name.
package main

import (
	"flag"
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lelint/lelint/e2e/internal/probe"
)

func main() {
	probe.SetUpLogging()
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	lockName := flag.String("leader-election-id", "operator", "Name of the Lease.")
	namespace := flag.String("leader-election-namespace", "", "Namespace of the Lease, if not the pod's own.")
	lease := flag.Duration("leader-elect-lease-duration", 15*time.Second, "How long a standby waits for a silent leader.")
	flag.Parse()

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:                       probe.NoMetrics(),
		LeaderElection:                *elect,
		LeaderElectionID:              *lockName,
		LeaderElectionNamespace:       *namespace,
		LeaderElectionReleaseOnCancel: true,
		LeaseDuration:                 lease,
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
