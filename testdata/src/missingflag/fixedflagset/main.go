// The new flags join the flag set of the existing one.
package main

import (
	"flag"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	flags := flag.NewFlagSet("shop", flag.ExitOnError)
	elect := flags.Bool("leader-elect", false, "Elect a leader.")
	stub.Must(flags.Parse(os.Args[1:]))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   *elect,
		LeaderElectionID: "shop", // want "add --"
	}))
}
