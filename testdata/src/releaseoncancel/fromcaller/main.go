package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/releaseoncancel/fromcaller/app"
	"example.com/fixtures/stub"
)

func main() {
	go app.Run(ctrl.Options{})
	go app.Run(ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: true})
	app.Run(ctrl.Options{LeaderElection: true}) // want "never set"
	stub.Write()
}
