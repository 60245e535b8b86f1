package handled

import (
	"context"
	"os"
	"sync/atomic"
	"time"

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

func Exits(ctx context.Context, mgr ctrl.Manager) {
	lead(ctx, func(ctx context.Context) { stub.Must(mgr.Start(ctx)) })
}

func CancelsTheElection(ctx context.Context, mgr ctrl.Manager) {
	ctx, cancel := context.WithCancel(ctx)
	lead(ctx, func(ctx context.Context) {
		defer cancel()
		if err := mgr.Start(ctx); err != nil {
			klog.Error(err)
		}
	})
}

func TellsAnotherGoroutine(ctx context.Context, mgr ctrl.Manager, failures chan<- error) {
	lead(ctx, func(ctx context.Context) {
		if err := mgr.Start(ctx); err != nil {
			failures <- err
		}
	})
}

func FailsItsProbe(ctx context.Context, mgr ctrl.Manager, healthy *atomic.Bool) {
	lead(ctx, func(ctx context.Context) {
		if err := mgr.Start(ctx); err != nil {
			healthy.Store(false)
		}
	})
}

func Retries(ctx context.Context, mgr ctrl.Manager) {
	lead(ctx, func(ctx context.Context) {
		for ctx.Err() == nil {
			if err := mgr.Start(ctx); err != nil {
				klog.Error(err)
			}
			time.Sleep(time.Second)
		}
	})
}

func StartsWorkersAndReturns(ctx context.Context) {
	lead(ctx, func(ctx context.Context) { go stub.Work(ctx) })
}

func FailsAfterStartingWorkers(ctx context.Context) {
	lead(ctx, func(ctx context.Context) {
		go stub.Work(ctx)
		if err := os.WriteFile("leader", nil, 0o600); err != nil {
			klog.Error(err)
		}
	})
}

func WorksDespiteTheError(ctx context.Context) {
	lead(ctx, func(ctx context.Context) {
		if err := os.WriteFile("leader", nil, 0o600); err != nil {
			klog.Error(err)
		}
		stub.Work(ctx)
	})
}
