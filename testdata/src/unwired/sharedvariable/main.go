package main

import (
	"flag"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	var elect, http2 bool
	flag.BoolVar(&http2, "enable-http2", false, "")
	flag.BoolVar(&http2, "leader-elect", false, "") // want "--leader-elect.*--enable-http2"
	flag.Parse()
	if http2 {
		log.Print("serving HTTP/2")
	}
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect, LeaderElectionID: "shop"}))
}
