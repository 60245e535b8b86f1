package main

import (
	"context"
	"flag"

	"k8s.io/client-go/tools/leaderelection"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", true, "")
	flag.Parse()
	run := func(context.Context) {
		stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: false}))
	}
	if !*elect {
		run(context.Background())
		return
	}
	leaderelection.RunOrDie(context.Background(), leaderelection.LeaderElectionConfig{
		Lock:      stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: run},
	})
}
