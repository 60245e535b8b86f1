package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

var certsElect bool

func init() {
	certs.Flags().BoolVar(&certsElect, "leader-elect", false, "Elect a leader.")
	root.AddCommand(certs)
}

var certs = &cobra.Command{Use: "certs", Run: func(*cobra.Command, []string) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   certsElect,
		LeaderElectionID: "certs", // want "add --"
	}))
}}
