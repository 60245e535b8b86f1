package app

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/origins/flag/options"
)

func Run(o *options.Options) {
	// origin enabled: flag leader-elect "false"; flag enable-leader-election "false"
	// origin id: flag leader-election-id "shop"
	// origin namespace: flag leader-election-namespace ""
	// origin lease_duration: flag leader-election-lease-duration "1m0s"
	ctrl.NewManager(nil, ctrl.Options{LeaderElection: o.Elect, LeaderElectionID: o.ID, LeaderElectionNamespace: *o.Namespace, LeaseDuration: &o.Lease})
}
