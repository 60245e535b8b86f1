package main

import (
	"time"

	"github.com/spf13/pflag"
	baseconfig "k8s.io/component-base/config"
	baseoptions "k8s.io/component-base/config/options"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	cfg := baseconfig.LeaderElectionConfiguration{LeaderElect: true, ResourceName: "shop", ResourceLock: "leases"}
	cfg.LeaseDuration.Duration = time.Minute
	baseoptions.BindLeaderElectionFlags(&cfg, pflag.CommandLine)
	pflag.Parse()
	// origin enabled: flag leader-elect "true"
	// origin id: flag leader-elect-resource-name "shop"
	// origin namespace: flag leader-elect-resource-namespace ""
	// origin resource_lock: flag leader-elect-resource-lock "leases"
	// origin lease_duration: flag leader-elect-lease-duration "1m0s"
	ctrl.NewManager(nil, ctrl.Options{
		LeaderElection:             cfg.LeaderElect,
		LeaderElectionID:           cfg.ResourceName,
		LeaderElectionNamespace:    cfg.ResourceNamespace,
		LeaderElectionResourceLock: cfg.ResourceLock,
		LeaseDuration:              &cfg.LeaseDuration.Duration,
	})
}
