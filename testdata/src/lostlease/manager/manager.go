package manager

import (
	"context"
	"log"
	"net/http"

	"golang.org/x/sync/errgroup"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func electing() ctrl.Manager {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop"})
	stub.Must(err)
	return mgr
}

func ErrorDropped(ctx context.Context) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true})
	stub.Must(err)
	go mgr.Start(ctx) // want "lost"
	select {}
}

func ErrorOnlyLogged(ctx context.Context) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true})
	stub.Must(err)
	go func() {
		if err := mgr.Start(ctx); err != nil { // want "lost"
			ctrl.Log.Error(err, "manager stopped")
		}
	}()
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}

func ErrorSent(ctx context.Context) error {
	failed := make(chan error, 1)
	go func() { failed <- electing().Start(ctx) }()
	return <-failed
}

func ErrorFatal(ctx context.Context) {
	go func() { utilruntime.Must(electing().Start(ctx)) }()
	select {}
}

func ErrorGroup(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return electing().Start(ctx) })
	return group.Wait()
}

func DeferredCancel(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		_ = electing().Start(ctx)
	}()
	<-ctx.Done()
}

func NeverElects(ctx context.Context) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{})
	stub.Must(err)
	go mgr.Start(ctx)
	select {}
}
