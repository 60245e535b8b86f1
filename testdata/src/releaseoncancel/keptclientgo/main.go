// The fix is withheld: client-go does not wait for the work to stop.
package main

import (
	"k8s.io/client-go/tools/leaderelection"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	leaderelection.RunOrDie(ctrl.SetupSignalHandler(), leaderelection.LeaderElectionConfig{Lock: stub.Lock(), Callbacks: stub.Callbacks()}) // want "never set"
}
