package contexts

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"k8s.io/client-go/tools/leaderelection"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func releasing() ctrl.Manager {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	return mgr
}

func Background() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	stub.Must(mgr.Start(context.Background())) // want "signal|SIGTERM"
}

func CancelOnlyDeferred() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	ctx, cancel := context.WithCancel(context.TODO())
	defer cancel()
	stub.Must(mgr.Start(ctx)) // want "signal|SIGTERM"
}

func Detached() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	stub.Must(mgr.Start(context.WithoutCancel(ctrl.SetupSignalHandler()))) // want "signal|SIGTERM"
}

func InterruptOnly() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	stub.Must(mgr.Start(ctx)) // want "SIGTERM"
}

func HandlerExits() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		os.Exit(0)
	}()
	stub.Must(mgr.Start(ctx)) // want "exit"
}

func ClientGo() {
	leaderelection.RunOrDie(context.Background(), leaderelection.LeaderElectionConfig{Lock: stub.Lock(), ReleaseOnCancel: true, Callbacks: stub.Callbacks()}) // want "signal|SIGTERM"
}

func WorkExitsOnCancel() {
	leaderelection.RunOrDie(ctrl.SetupSignalHandler(), leaderelection.LeaderElectionConfig{ // want "exit"
		Lock:            stub.Lock(),
		ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(ctx context.Context) {
			<-ctx.Done()
			os.Exit(0)
		}},
	})
}
