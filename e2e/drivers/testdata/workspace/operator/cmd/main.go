// Command cmd has two mistakes in one literal, each with a fix.
package main

import (
	"flag"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/operator/internal/app"
	"example.com/operator/internal/events"
)

func main() {
	var elect bool
	flag.BoolVar(&elect, "leader-elect", false, "Elect a leader.")
	lease := app.LeaseFlag()
	flag.Parse()
	log.Print("starting ", events.Source())

	mgr, err := ctrl.NewManager(nil, ctrl.Options{
		LeaderElection:   elect,
		LeaderElectionID: "operator.example.com",
		LeaseDuration:    lease,
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
