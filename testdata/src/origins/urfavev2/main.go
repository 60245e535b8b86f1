package main

import (
	"os"

	"github.com/urfave/cli/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	var id string
	app := &cli.App{
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "leader-elect", Value: true},
			&cli.StringFlag{Name: "leader-election-id", Value: "shop", EnvVars: []string{"LOCK_NAME"}, Destination: &id},
		},
		Action: func(c *cli.Context) error {
			// origin enabled: flag leader-elect "true"
			// origin id: flag leader-election-id "shop"; env LOCK_NAME
			_, err := ctrl.NewManager(nil, ctrl.Options{LeaderElection: c.Bool("leader-elect"), LeaderElectionID: id})
			return err
		},
	}
	stub.Must(app.Run(os.Args))
}
