package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/operator-framework/operator-lib/leader"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	id := flag.String("leader-election-id", "", "")
	flag.Parse()
	if *id == "" {
		*id = os.Getenv("OPERATOR_NAME") // want "fallback"
	}
	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: *id}))

	name := os.Getenv("OPERATOR_NAME") // want "names the election lock.*--leader-election-id"
	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: fmt.Sprintf("%s-lock", name)}))

	stub.Must(leader.Become(context.Background(), os.Getenv("OPERATOR_NAME")+"-lock")) // want "names the election lock"
}
