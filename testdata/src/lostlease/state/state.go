package state

import (
	"context"
	"os"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/klog/v2"
	"sync/atomic"

	"example.com/fixtures/stub"
)

func run(ctx context.Context, callbacks leaderelection.LeaderCallbacks) {
	go leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: stub.Lock(), Callbacks: callbacks})
	select {}
}

func workOn(context.Context) { stub.WorkForever() }

func FlagStopsTheWork(ctx context.Context) {
	var leading atomic.Bool
	run(ctx, leaderelection.LeaderCallbacks{
		OnStartedLeading: func(context.Context) {
			for leading.Store(true); leading.Load(); {
				stub.Write()
			}
		},
		OnStoppedLeading: func() { leading.Store(false) }, // want "never leads again"
	})
}

func SignalsItself(ctx context.Context) {
	run(ctx, leaderelection.LeaderCallbacks{OnStartedLeading: workOn, OnStoppedLeading: func() {
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Signal(syscall.SIGTERM)
	}})
}

var exit = os.Exit

func ExitInAVariable(ctx context.Context) {
	run(ctx, leaderelection.LeaderCallbacks{OnStartedLeading: workOn, OnStoppedLeading: func() { exit(1) }})
}

func ExitsUnlessShuttingDown(ctx context.Context) {
	run(ctx, leaderelection.LeaderCallbacks{OnStartedLeading: workOn, OnStoppedLeading: func() {
		select {
		case <-ctx.Done():
			klog.Info("shutting down")
		default:
			klog.Exit("lease lost")
		}
	}})
}

func StopChannelFromTheContext(ctx context.Context) {
	run(ctx, leaderelection.LeaderCallbacks{
		OnStartedLeading: func(leading context.Context) { wait.Until(stub.Write, time.Second, leading.Done()) },
		OnStoppedLeading: func() { klog.Info("lease lost") }, // want "never leads again"
	})
}

func ExitsWithItsContext(ctx context.Context) {
	run(ctx, leaderelection.LeaderCallbacks{
		OnStartedLeading: func(leading context.Context) {
			context.AfterFunc(leading, func() { os.Exit(1) })
			stub.WorkForever()
		},
		OnStoppedLeading: func() {},
	})
}

func CallerGivesTheCallback(ctx context.Context, stopped func()) {
	run(ctx, leaderelection.LeaderCallbacks{OnStartedLeading: workOn, OnStoppedLeading: stopped})
}
