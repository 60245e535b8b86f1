// Package stub stands in for the parts of an operator that the fixtures are not about.
package stub

import (
	"context"
	"log"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"
)

var (
	Config    = ctrl.GetConfigOrDie()
	Clientset = kubernetes.NewForConfigOrDie(Config)
)

// Must ends the process on an error.
func Must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Serve runs a new manager until SIGTERM.
func Serve(mgr ctrl.Manager, err error) {
	Must(err)
	Must(mgr.Start(ctrl.SetupSignalHandler()))
}

// Lock returns a lock that no rule objects to.
func Lock() resourcelock.Interface {
	return &resourcelock.LeaseLock{
		LeaseMeta:  metav1.ObjectMeta{Name: "shop", Namespace: "shop-system"},
		Client:     Clientset.CoordinationV1(),
		LockConfig: Identity(),
	}
}

// Identity differs in each process.
func Identity() resourcelock.ResourceLockConfig {
	return resourcelock.ResourceLockConfig{Identity: string(uuid.NewUUID())}
}

// Callbacks work while the lease is held, and exit afterwards.
func Callbacks() leaderelection.LeaderCallbacks {
	return leaderelection.LeaderCallbacks{OnStartedLeading: Work, OnStoppedLeading: func() { os.Exit(1) }}
}

// Work writes to the cluster until its context ends.
func Work(ctx context.Context) {
	for ctx.Err() == nil {
		Write()
	}
}

// WorkForever writes to the cluster and cannot be stopped.
func WorkForever() {
	for {
		Write()
	}
}

// Write changes the cluster once.
func Write() {
	err := Clientset.CoreV1().ConfigMaps("shop-system").Delete(context.Background(), "stock", metav1.DeleteOptions{})
	if err != nil {
		log.Print(err)
	}
}
