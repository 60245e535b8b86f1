package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	cmd := &cobra.Command{RunE: func(cmd *cobra.Command, _ []string) error {
		mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
		stub.Must(err)
		return mgr.Start(cmd.Context()) // want "signal|SIGTERM"
	}}
	stub.Must(cmd.Execute())
}
