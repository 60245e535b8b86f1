package duringwork

import (
	"context"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func OneSignalForBoth() {
	leaderelection.RunOrDie(ctrl.SetupSignalHandler(), leaderelection.LeaderElectionConfig{ // want "without waiting for the leader's work"
		Lock: stub.Lock(), ReleaseOnCancel: true, Callbacks: stub.Callbacks(),
	})
}

func ReleasesOnceTheWorkHasReturned() {
	signalled := ctrl.SetupSignalHandler()
	ctx, release := context.WithCancel(context.Background())
	defer release()
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: stub.Lock(), ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) {
				defer release()
				stub.Work(signalled)
			},
			OnStoppedLeading: func() { os.Exit(0) },
		},
	})
}

func UnlabelsItsOwnPod(patch []byte) {
	pod := os.Getenv("POD_NAME")
	leaderelection.RunOrDie(ctrl.SetupSignalHandler(), leaderelection.LeaderElectionConfig{
		Lock:            &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: pod}},
		ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) {},
			OnStoppedLeading: func() {
				_, err := stub.Clientset.CoreV1().Pods("shop").Patch(context.Background(), pod, types.MergePatchType, patch, metav1.PatchOptions{})
				stub.Must(err)
			},
		},
	})
}
