package app

import (
	"example.com/chain/options"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Run(team string) error {
	_, err := ctrl.NewManager(nil, ctrl.Options{
		LeaderElection:   true,
		LeaderElectionID: options.LockName(team),
	})
	return err
}
