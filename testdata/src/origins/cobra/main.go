package main

import (
	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

var (
	elect bool
	root  = &cobra.Command{Use: "shop"}
	serve = &cobra.Command{Use: "serve", RunE: run}
)

func init() {
	root.PersistentFlags().BoolVarP(&elect, "leader-elect", "l", true, "")
	serve.Flags().StringP("leader-election-id", "i", "shop", "")
	root.AddCommand(serve)
}

func run(cmd *cobra.Command, _ []string) error {
	id, _ := cmd.Flags().GetString("leader-election-id")
	// origin enabled: flag leader-elect "true"
	// origin id: flag leader-election-id "shop"
	_, err := ctrl.NewManager(nil, ctrl.Options{LeaderElection: elect, LeaderElectionID: id})
	return err
}

func main() { stub.Must(root.Execute()) }
