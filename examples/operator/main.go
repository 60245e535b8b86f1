// Command operator adds a greeting to every ConfigMap that asks for one.
//
// Its leader election has mistakes on purpose, for lelint to find. Do not copy it.
package main

import (
	"log"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/lelint/lelint/examples/operator/internal/app"
)

func main() {
	cfg := app.ParseFlags()
	ctrl.SetLogger(zap.New())

	lockName := os.Getenv("OPERATOR_NAME")
	if lockName == "" {
		lockName = "greeter.example.com"
	}

	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Cache:            cfg.CacheOptions(),
		Metrics:          metricsserver.Options{BindAddress: cfg.MetricsAddress},
		LeaderElection:   cfg.Election.Enabled,
		LeaderElectionID: lockName,
		LeaseDuration:    &cfg.Election.LeaseDuration,
	})
	if err != nil {
		log.Fatalf("create manager: %v", err)
	}
	if err := app.AddGreeter(mgr); err != nil {
		log.Fatalf("add greeter: %v", err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatalf("run manager: %v", err)
	}
}
