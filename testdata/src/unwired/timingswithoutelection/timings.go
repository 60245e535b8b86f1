package timingswithoutelection

import (
	"time"

	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Forgotten() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElectionID: "shop",
		LeaseDuration:    ptr.To(time.Minute), // want "never|LeaderElection"
	}))
}

func shared() ctrl.Options {
	return ctrl.Options{LeaderElection: true, LeaderElectionID: "shop", LeaseDuration: ptr.To(time.Minute)}
}

func SecondManagerCopiesTheOptions() {
	webhooks := shared()
	webhooks.LeaderElection = false
	go stub.Serve(ctrl.NewManager(stub.Config, webhooks))
	stub.Serve(ctrl.NewManager(stub.Config, shared()))
}
