// This operator saves its state in a runnable, which the manager awaits before it releases
// the Lease.
package main

import (
	"context"
	"log"
	"os"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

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
	workThenSave := manager.RunnableFunc(func(ctx context.Context) error {
		probe.Work(ctx)

		state := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "final-state", Namespace: os.Getenv("POD_NAMESPACE")}}
		probe.Pause()
		err := mgr.GetClient().Create(context.Background(), state)
		probe.Pause()
		return err
	})
	if err := mgr.Add(workThenSave); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
