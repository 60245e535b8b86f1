package main

import (
	"time"

	"github.com/alecthomas/kong"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

type startCommand struct {
	LeaderElection bool   `default:"true" negatable:""`
	Lock           string `name:"leader-election-id" default:"shop" env:"LOCK_NAME"`
	Lease          struct {
		Duration time.Duration `default:"60s"`
	} `embed:"" prefix:"lease-"`
}

func (c *startCommand) Run() error {
	// origin enabled: flag leader-election "true"
	// origin id: flag leader-election-id "shop"; env LOCK_NAME
	// origin lease_duration: flag lease-duration "1m0s"
	_, err := ctrl.NewManager(nil, ctrl.Options{LeaderElection: c.LeaderElection, LeaderElectionID: c.Lock, LeaseDuration: &c.Lease.Duration})
	return err
}

func main() {
	var commands struct {
		Start startCommand `cmd:""`
	}
	stub.Must(kong.Parse(&commands).Run())
}
