package contexts

import (
	"context"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Derived() {
	stub.Must(releasing().Start(ctrl.LoggerInto(ctrl.SetupSignalHandler(), ctrl.Log)))
}

func Relay() {
	ctx, cancel := context.WithCancel(context.Background())
	go cancelOnSignal(cancel)
	stub.Must(releasing().Start(ctx))
}

func cancelOnSignal(cancel func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	<-signals
	cancel()
	<-signals
	os.Exit(1)
}

func RelayWithDeadline() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		time.Sleep(30 * time.Second)
		log.Fatal("shutdown takes too long")
	}()
	stub.Must(releasing().Start(ctx))
}

func AfterFunc() {
	ctx, cancel := context.WithCancel(context.Background())
	context.AfterFunc(ctrl.SetupSignalHandler(), cancel)
	stub.Must(releasing().Start(ctx))
}

func Reassigned() {
	ctx := context.Background()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	stub.Must(releasing().Start(ctx))
}

func CallerNotInView(ctx context.Context) error { return releasing().Start(ctx) }

func FatalOnAnErrorPath() {
	go func() {
		if err := http.ListenAndServe("localhost:8080", nil); err != nil {
			log.Fatal(err)
		}
	}()
	stub.Must(releasing().Start(ctrl.SetupSignalHandler()))
}

func ExitAfterTheRelease() {
	leaderelection.RunOrDie(ctrl.SetupSignalHandler(), leaderelection.LeaderElectionConfig{Lock: stub.Lock(), ReleaseOnCancel: true, Callbacks: stub.Callbacks()})
}

func ReleaseIsOff() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true})
	stub.Must(err)
	stub.Must(mgr.Start(context.Background()))
}
