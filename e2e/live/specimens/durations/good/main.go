// This operator shortens all three timings, and keeps them in order.
package main

import (
	"log"
	"os"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lelint/lelint/e2e/internal/probe"
)

func main() {
	probe.SetUpLogging()
	lease, renew, retry := 10*time.Second, 7*time.Second, time.Second

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:                 probe.NoMetrics(),
		LeaderElection:          true,
		LeaderElectionID:        "operator",
		LeaderElectionNamespace: os.Getenv("POD_NAMESPACE"),
		LeaseDuration:           &lease,
		RenewDeadline:           &renew,
		RetryPeriod:             &retry,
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
