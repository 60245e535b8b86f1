// Only the callers know whether these functions elect.
package app

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Never(elect bool) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect}))
}

func Elects(elect bool) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect}))
}

func Suppressed(elect bool) {
	//lelint:ignore releaseoncancel the callers work on after Start
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect}))
}
