package decided

import (
	"context"
	"flag"

	"github.com/operator-framework/operator-lib/leader"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/yaml"

	"example.com/fixtures/stub"
)

func ExplicitlyFalse() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: false}))
}

func OnOneBranch(release bool) {
	opts := ctrl.Options{LeaderElection: true}
	if release {
		opts.LeaderElectionReleaseOnCancel = true
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func FromAFlag() {
	opts := ctrl.Options{LeaderElection: true}
	flag.BoolVar(&opts.LeaderElectionReleaseOnCancel, "release", false, "")
	flag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func Decoded(data []byte) {
	opts := ctrl.Options{LeaderElection: true}
	stub.Must(yaml.Unmarshal(data, &opts))
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func UnsetFieldOfOwnSettings() {
	var settings struct{ release bool }
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionReleaseOnCancel: settings.release}))
}

func CallersMayAdjust(adjust ...func(*ctrl.Options)) {
	opts := ctrl.Options{LeaderElection: true}
	for _, f := range adjust {
		f(&opts)
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func OptionsOfACallerNotInView(opts ctrl.Options) {
	opts.LeaderElection = true
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func NeverElects() {
	const elect = false
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect}))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{}))
}

func LeaderForLife(ctx context.Context) error { return leader.Become(ctx, "shop") }
