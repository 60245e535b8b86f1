// The fix is withheld: the only flag belongs to another subcommand.
package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	serve := &cobra.Command{Use: "serve", Run: func(*cobra.Command, []string) {
		stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
			LeaderElection:   true,
			LeaderElectionID: "shop", // want "add --"
		}))
	}}
	version := &cobra.Command{Use: "version"}
	version.Flags().Bool("short", false, "")
	root := &cobra.Command{}
	root.AddCommand(serve, version)
	stub.Must(root.Execute())
}
