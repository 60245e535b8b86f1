package decided

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func startInATest() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true}))
}
