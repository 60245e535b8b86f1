package main

import (
	"flag"
	"log"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "")
	var namespace string
	var lease time.Duration
	flag.StringVar(&namespace, "leader-election-namespace", "", "")          // want "--leader-election-namespace"
	flag.DurationVar(&lease, "leader-elect-lease-duration", time.Minute, "") // want "--leader-elect-lease-duration"
	flag.Parse()
	log.Print("lease duration ", lease)
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: *elect, LeaderElectionID: "shop"}))
}
