package notafter

import (
	"context"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/stub"
)

func releasing() ctrl.Manager {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	return mgr
}

func DeferOfAFinishedFunction(ctx context.Context) error {
	mgr := releasing()
	func() { defer stub.Write() }()
	return mgr.Start(ctx)
}

func WhileLeading(ctx context.Context) {
	mgr := releasing()
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(ctx) }()
	<-mgr.Elected()
	stub.Write()
	stub.Must(<-stopped)
}

func AfterAnExit(ctx context.Context) {
	defer stub.Write()
	log.Fatal(releasing().Start(ctx))
}

func NeverOnTogether(ctx context.Context, cleanUp bool) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: !cleanUp})
	stub.Must(err)
	stub.Must(mgr.Start(ctx))
	if cleanUp {
		stub.Write()
	}
}

func NoGraceOnlyWithoutElection(dev bool) {
	opts := ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true}
	if dev {
		opts.LeaderElection = false
		opts.GracefulShutdownTimeout = new(time.Duration)
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

type store struct{}

func (store) Update(context.Context, client.Object) error { return nil }

func SameSpelling(ctx context.Context) error {
	stub.Must(releasing().Start(ctx))
	return store{}.Update(ctx, &corev1.Pod{})
}
