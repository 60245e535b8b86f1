package main

import (
	"flag"
	"log"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	kind := flag.String("leader-elect-resource-lock", "configmapsleases", "")
	unused := flag.String("operand-resource-lock", "endpoints", "")
	flag.Parse()
	log.Print(*unused)
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: *kind})) // want "configmapsleases"
}
