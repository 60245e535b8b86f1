package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
	"example.com/fixtures/unwired/otherpackage/options"
)

func main() {
	var o options.Options
	o.Bind(flag.CommandLine)
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: o.Elect, LeaderElectionID: "shop"})) // want "--leader-election-id"
}
