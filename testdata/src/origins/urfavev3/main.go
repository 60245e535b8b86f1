package main

import (
	"context"
	"os"
	"time"

	"github.com/urfave/cli/v3"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	cmd := &cli.Command{Commands: []*cli.Command{{
		Name: "serve",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "leader-elect", Sources: cli.EnvVars("ELECT")},
			&cli.DurationFlag{Name: "lease-duration", Value: time.Minute},
		},
		Action: serve,
	}}}
	stub.Must(cmd.Run(context.Background(), os.Args))
}

func serve(_ context.Context, cmd *cli.Command) error {
	// origin enabled: flag leader-elect "false"; env ELECT
	// origin lease_duration: flag lease-duration "1m0s"
	_, err := ctrl.NewManager(nil, ctrl.Options{LeaderElection: cmd.Bool("leader-elect"), LeaseDuration: new(cmd.Duration("lease-duration"))})
	return err
}
