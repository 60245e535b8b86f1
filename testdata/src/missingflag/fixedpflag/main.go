// The new flags use the library of the existing one.
package main

import (
	"github.com/spf13/pflag"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := pflag.Bool("leader-elect", false, "Elect a leader.")
	pflag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   *elect,
		LeaderElectionID: "shop", // want "add --"
	}))
}
