// Logging, flushing, cancelling and exiting may follow Start.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	if err := run(); err != nil {
		klog.ErrorS(err, "stopped")
		os.Exit(1)
	}
	fmt.Println("stopped")
}

func run() error {
	defer klog.Flush()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   true,   // want "never set"
		LeaderElectionID: "shop", // must match the role
		// Probes are served on every replica.
		HealthProbeBindAddress: ":8081",
	})
	stub.Must(err)
	if err := mgr.Start(ctx); err != nil {
		return fmt.Errorf("run manager: %w", err)
	}
	return nil
}
