// The fix is withheld: what follows Start is more than logging.
package main

import (
	"os/exec"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "never set"
	})
	stub.Must(err)
	stub.Must(mgr.Start(ctrl.SetupSignalHandler()))
	stub.Must(exec.Command("deregister").Run())
}
