package main

import (
	"os"

	"github.com/alecthomas/kingpin/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	app := kingpin.New("shop", "")
	elect := app.Flag("leader-election", "").Short('l').Default("true").Envar("LEADER_ELECTION").Bool()
	lease := app.Flag("lease-duration", "").Default("60s").Duration()
	var id string
	app.Flag("leader-election-id", "").Default("shop").StringVar(&id)
	kingpin.MustParse(app.Parse(os.Args[1:]))
	// origin enabled: flag leader-election "true"; env LEADER_ELECTION
	// origin id: flag leader-election-id "shop"
	// origin lease_duration: flag lease-duration "1m0s"
	ctrl.NewManager(nil, ctrl.Options{LeaderElection: *elect, LeaderElectionID: id, LeaseDuration: lease})
}
