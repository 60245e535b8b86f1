// The fix is withheld: the only flag is in a set that is not given the arguments.
package main

import (
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	logging := flag.NewFlagSet("logging", flag.ExitOnError)
	logging.Int("v", 0, "")
	stub.Must(logging.Parse([]string{"-v=2"}))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   true,
		LeaderElectionID: "shop", // want "add --"
	}))
}
