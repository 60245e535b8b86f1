package relays

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func start(ctx context.Context) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	stub.Must(err)
	stub.Must(mgr.Start(ctx))
}

var shutdownSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

func SignalsInASlice() {
	ctx, stop := signal.NotifyContext(context.Background(), shutdownSignals...)
	defer stop()
	start(ctx)
}

func EverySignal() {
	ctx, stop := signal.NotifyContext(context.Background())
	defer stop()
	start(ctx)
}

func stopChannel() <-chan struct{} {
	stop := make(chan struct{})
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, shutdownSignals...)
	go func() {
		<-signals
		close(stop)
	}()
	return stop
}

func ThroughAStopChannel() { start(wait.ContextForChannel(stopChannel())) }

func TwoHops() {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-stopChannel()
		cancel()
	}()
	start(ctx)
}

func SwitchOnTheSignal() {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGQUIT, syscall.SIGTERM)
	go func() {
		for received := range signals {
			switch received {
			case syscall.SIGQUIT:
				os.Exit(2)
			default:
				cancel(errors.New("terminated"))
			}
		}
	}()
	start(ctx)
}

func ExitsOnceStartHasReturned() {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		<-stopChannel()
		cancel()
		<-stopped
		os.Exit(0)
	}()
	start(ctx)
	close(stopped)
}

func ErrorGroup() error {
	group, ctx := errgroup.WithContext(ctrl.SetupSignalHandler())
	group.Go(func() error {
		start(ctx)
		return nil
	})
	return group.Wait()
}

type Server struct{ cancel context.CancelFunc }

// Stop is called by a signal handler that is not in view.
func (s *Server) Stop() { s.cancel() }

func (s *Server) Run() {
	var ctx context.Context
	ctx, s.cancel = context.WithCancel(context.Background())
	start(ctx)
}
