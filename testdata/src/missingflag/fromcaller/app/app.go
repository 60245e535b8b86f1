package app

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

type Settings struct {
	Elect         bool
	ID, Namespace string
}

func Run(s Settings) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: s.Elect, LeaderElectionID: s.ID, LeaderElectionNamespace: s.Namespace}))
}
