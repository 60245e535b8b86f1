package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	var elect bool
	cmd := &cobra.Command{}
	cmd.Flags().BoolVar(&elect, "leader-elect", false, "")
	opts := ctrl.Options{LeaderElection: elect, LeaderElectionID: "shop"} // want "--leader-elect .*(?i:parse)"
	cmd.Run = func(*cobra.Command, []string) { stub.Serve(ctrl.NewManager(stub.Config, opts)) }
	stub.Must(cmd.Execute())
}
