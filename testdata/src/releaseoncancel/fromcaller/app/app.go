package app

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Run(opts ctrl.Options) {
	opts.LeaderElectionID = "shop"
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}
