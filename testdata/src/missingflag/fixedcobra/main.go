// The literal is in a closure above the flags.
package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	var elect bool
	cmd := &cobra.Command{Run: func(*cobra.Command, []string) {
		stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
			LeaderElection:   elect,
			LeaderElectionID: "shop", // want "add --"
		}))
	}}
	cmd.Flags().BoolVar(&elect, "leader-elect", false, "Elect a leader.")
	stub.Must(cmd.Execute())
}
