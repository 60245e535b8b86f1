package clientgo

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/klog/v2"

	"example.com/fixtures/stub"
)

func logLoss()               { klog.Info("lease lost") }
func workOn(context.Context) { stub.WorkForever() }

func config(stopped func()) leaderelection.LeaderElectionConfig {
	return leaderelection.LeaderElectionConfig{
		Lock:      stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: workOn, OnStoppedLeading: stopped},
	}
}

func OnlyLogs(ctx context.Context) {
	go leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) { stub.WorkForever() },
			OnStoppedLeading: func() { klog.Info("lease lost") }, // want "lost"
		},
	})
	select {}
}

func WorkObeysTheOuterContext(ctx context.Context) {
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock: stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) { stub.Work(ctx) },
			OnStoppedLeading: logLoss, // want "lost"
		},
	})
	stub.Must(err)
	go elector.Run(ctx)
	<-ctx.Done()
}

func BlocksAfterRun(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: workOn,
			OnStoppedLeading: func() {}, // want "lost"
		},
	})
	select {}
}

func WorkObeysItsContext(ctx context.Context) {
	go leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock:      stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: stub.Work, OnStoppedLeading: logLoss}, // want "never leads again"
	})
	select {}
}

func Exits(ctx context.Context) {
	go leaderelection.RunOrDie(ctx, config(func() { klog.FlushAndExit(time.Second, 1) }))
	go leaderelection.RunOrDie(ctx, config(func() { klog.Fatal("lease lost") }))
	go leaderelection.RunOrDie(ctx, config(func() { panic("lease lost") }))
	go leaderelection.RunOrDie(ctx, config(func() { stub.Must(errors.New("lease lost")) }))
	select {}
}

func Cancels(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	go leaderelection.RunOrDie(ctx, config(cancel))
	<-ctx.Done()
}

func ClosesAChannel(ctx context.Context) {
	lost := make(chan struct{})
	go leaderelection.RunOrDie(ctx, config(func() { close(lost) }))
	<-lost
}

func SignalsAfterRun(ctx context.Context) {
	var group sync.WaitGroup
	group.Go(func() { leaderelection.RunOrDie(ctx, config(logLoss)) })
	group.Wait()
	os.Exit(1)
}

func CampaignsAgain(ctx context.Context) {
	go func() {
		for ctx.Err() == nil {
			leaderelection.RunOrDie(ctx, config(logLoss))
		}
	}()
	select {}
}

func CampaignsAgainThroughWait(ctx context.Context) {
	elector, err := leaderelection.NewLeaderElector(config(logLoss))
	stub.Must(err)
	go wait.UntilWithContext(ctx, elector.Run, time.Second)
	select {}
}

func WatchDog(ctx context.Context) {
	cfg := config(logLoss)
	cfg.WatchDog = leaderelection.NewLeaderHealthzAdaptor(time.Minute)
	go leaderelection.RunOrDie(ctx, cfg)
	select {}
}

func WorkAsksTheElector(ctx context.Context) {
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock:      stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) {}, OnStoppedLeading: logLoss},
	})
	stub.Must(err)
	go elector.Run(ctx)
	for range time.Tick(time.Second) {
		if elector.IsLeader() {
			stub.Write()
		}
	}
}
