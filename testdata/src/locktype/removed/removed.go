package removed

import (
	"context"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	basev1alpha1 "k8s.io/component-base/config/v1alpha1"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func Manager() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:             true,
		LeaderElectionResourceLock: "configmaps", // want "configmapsleases"
	}))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: "endpointsleases"})) // want "endpointsleases"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: "lease"}))           // want `"lease"`
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: "Leases"}))          // want `"Leases"`
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: resourcelock.LeasesResourceLock}))
}

func ManagerDefaultsTheEmptyType() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: ""}))
}

func ClientGoRejectsTheEmptyType(ctx context.Context) {
	lock, err := resourcelock.NewFromKubeconfig("", "shop", "shop", stub.Identity(), stub.Config, time.Minute) // want "lock type"
	stub.Must(err)
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}

func NoLockIsBuilt() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElectionResourceLock: "configmaps"}))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: "configmaps", LeaderElectionResourceLockInterface: stub.Lock()}))
}

func TranslatedBeforeUse() {
	kind := "configmapsleases"
	switch kind {
	case "configmapsleases", "endpointsleases":
		kind = "leases"
	}
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: kind}))
}

func recommended(kind string) (cfg basev1alpha1.LeaderElectionConfiguration) {
	cfg.ResourceLock = kind
	basev1alpha1.RecommendedDefaultLeaderElectionConfiguration(&cfg)
	return cfg
}

func ComponentBaseDefault() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: recommended("").ResourceLock})) // want `"endpoints"`
}

func ComponentBaseKeepsAGivenType() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLock: recommended("leases").ResourceLock}))
}
