// The fix is withheld: a second flag of one name panics.
package main

import (
	"flag"
	"os/exec"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	elect := flag.Bool("leader-elect", false, "Elect a leader.")
	peer := flag.String("leader-election-id", "", "The lock of the scheduler to watch.")
	flag.Parse()
	stub.Must(exec.Command("watch", *peer).Start())
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   *elect,
		LeaderElectionID: "shop", // want "add --"
	}))
}
