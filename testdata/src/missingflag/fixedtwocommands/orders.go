package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

var ordersElect bool

func init() {
	orders.Flags().BoolVar(&ordersElect, "leader-elect", false, "Elect a leader.")
	root.AddCommand(orders)
}

var orders = &cobra.Command{Use: "orders", Run: func(*cobra.Command, []string) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   ordersElect,
		LeaderElectionID: "orders", // want "add --"
	}))
}}
