// kingpin takes its defaults as strings.
package main

import (
	"os"

	"github.com/alecthomas/kingpin/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	app := kingpin.New("shop", "")
	probes := app.Flag("probes", "Address of the probes.").Default(":8081").String()
	kingpin.MustParse(app.Parse(os.Args[1:]))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		HealthProbeBindAddress: *probes,
		LeaderElection:         true,
		LeaderElectionID:       "shop", // want "add --"
	}))
}
