// All replicas of this controller campaign under one identity.
package main

import (
	"log"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lelint/lelint/e2e/internal/probe"
)

func main() {
	probe.SetUpLogging()
	lock := &resourcelock.LeaseLock{
		LeaseMeta:  metav1.ObjectMeta{Name: "operator", Namespace: os.Getenv("POD_NAMESPACE")},
		Client:     coordinationv1.NewForConfigOrDie(ctrl.GetConfigOrDie()),
		LockConfig: resourcelock.ResourceLockConfig{Identity: "controller"},
	}
	ctx := ctrl.SetupSignalHandler()
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:          lock,
		LeaseDuration: 15 * time.Second,
		RenewDeadline: 10 * time.Second,
		RetryPeriod:   2 * time.Second,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: probe.Work,
			OnStoppedLeading: func() { log.Fatal("stopped leading") },
		},
	})
}
