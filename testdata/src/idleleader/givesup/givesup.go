package givesup

import (
	"context"
	"os"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func lead(ctx context.Context, work func(context.Context)) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:      stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: work, OnStoppedLeading: func() { os.Exit(1) }},
	})
}

func SetUpFails(ctx context.Context) {
	lead(ctx, func(ctx context.Context) {
		stock, err := os.ReadFile("stock.yaml")
		if err != nil { // want "goes on renewing the lease"
			klog.Error(err)
			return
		}
		klog.Info(len(stock))
		stub.Work(ctx)
	})
}

func ManagerFails(ctx context.Context, mgr ctrl.Manager) {
	lead(ctx, func(ctx context.Context) {
		if err := mgr.Start(ctx); err != nil { // want "goes on renewing the lease"
			klog.Error(err)
		}
	})
}

func CancelsOnlyItsOwnContext(ctx context.Context, mgr ctrl.Manager) {
	lead(ctx, func(ctx context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if err := mgr.Start(ctx); err != nil { // want "goes on renewing the lease"
			klog.Error(err)
		}
	})
}
