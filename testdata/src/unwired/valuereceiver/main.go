package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

type options struct{ elect bool }

func (o options) bind(flags *flag.FlagSet) {
	flags.BoolVar(&o.elect, "leader-elect", false, "")
}

func main() {
	var o options
	o.bind(flag.CommandLine)
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: o.elect, LeaderElectionID: "shop"})) // want "--leader-elect"
}
