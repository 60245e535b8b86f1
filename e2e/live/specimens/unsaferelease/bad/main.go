// This operator saves its state after Start returns, when the Lease is already free.
package main

import (
	"context"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lelint/lelint/e2e/internal/probe"
)

func main() {
	probe.SetUpLogging()
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:                       probe.NoMetrics(),
		LeaderElection:                true,
		LeaderElectionID:              "operator",
		LeaderElectionNamespace:       os.Getenv("POD_NAMESPACE"),
		LeaderElectionReleaseOnCancel: true,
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

	state := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "final-state", Namespace: os.Getenv("POD_NAMESPACE")}}
	probe.Pause()
	if err := mgr.GetClient().Create(context.Background(), state); err != nil {
		log.Fatal(err)
	}
	probe.Pause()
}
