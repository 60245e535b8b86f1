package unset

import (
	"context"
	"os"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Defaults() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   true, // want `23\.8s`
		LeaderElectionID: "shop",
	}))
}

func OwnTimings() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection: true, // want "4m11s"
		LeaseDuration:  ptr.To(137 * time.Second),
		RenewDeadline:  ptr.To(107 * time.Second),
		RetryPeriod:    ptr.To(26 * time.Second),
	}))
}

func Assigned() {
	var opts ctrl.Options
	opts.LeaderElection = os.Getenv("ELECT") == "true" // want "never set"
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func ClientGo() {
	leaderelection.RunOrDie(ctrl.SetupSignalHandler(), leaderelection.LeaderElectionConfig{Lock: stub.Lock(), Callbacks: stub.Callbacks()}) // want "ReleaseOnCancel"
}

func NoSignal() {
	mgr, err := ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true}) // want "first.*SIGTERM"
	stub.Must(err)
	stub.Must(mgr.Start(context.Background()))
}

func WorkAfterStart() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true})) // want "after"
	stub.Write()
}

func HelperTouchesNoElectionField() {
	opts := ctrl.Options{LeaderElection: true} // want "never set"
	addProbes(&opts)
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func addProbes(opts *ctrl.Options) { opts.HealthProbeBindAddress = ":8081" }

func SetTooLate() {
	opts := ctrl.Options{LeaderElection: true} // want "never set"
	mgr, err := ctrl.NewManager(stub.Config, opts)
	opts.LeaderElectionReleaseOnCancel = true
	stub.Serve(mgr, err)
}

func SetOnACopy() {
	opts := ctrl.Options{LeaderElection: true} // want "never set"
	func(opts ctrl.Options) { opts.LeaderElectionReleaseOnCancel = true }(opts)
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}
