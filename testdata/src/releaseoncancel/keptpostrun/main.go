// The fix is withheld: cobra runs a hook after the manager stops.
package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	cmd := &cobra.Command{Run: run, PostRun: func(*cobra.Command, []string) { stub.Write() }}
	stub.Must(cmd.Execute())
}

func run(*cobra.Command, []string) {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "never set"
	})
	stub.Must(err)
	stub.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
