package watchlist

import (
	"log"
	"os"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func WholeList() {
	watched := os.Getenv("WATCH_NAMESPACE")
	log.Print("watching ", strings.Split(watched, ","))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:          true,
		LeaderElectionID:        "shop",
		LeaderElectionNamespace: watched, // want "WATCH_NAMESPACE"
	}))
}

func FirstOfList() {
	watched := strings.Split(os.Getenv("WATCH_NAMESPACE"), ",")
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop", LeaderElectionNamespace: watched[0]}))
}

func OnlyWhenNotAList() {
	watched := os.Getenv("WATCH_NAMESPACE")
	opts := ctrl.Options{LeaderElection: true, LeaderElectionID: "shop"}
	if strings.Contains(watched, ",") {
		log.Print("watching ", strings.Split(watched, ","))
	} else {
		opts.LeaderElectionNamespace = watched
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}
