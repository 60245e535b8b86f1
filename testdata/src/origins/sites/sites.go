package sites

import (
	"context"
	"flag"
	"os"
	"time"

	"github.com/operator-framework/operator-lib/leader"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/stub"
)

type Options = manager.Options

var newManager = ctrl.NewManager

func PackageVariable() {
	// origin api: manager
	// origin enabled: default "false"
	// origin release_on_cancel: default "false"
	// origin id: default ""
	// origin namespace: default ""
	// origin lease_duration: default "15s"
	// origin renew_deadline: default "10s"
	// origin retry_period: default "2s"
	// origin resource_lock: default "leases"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{}))
}

func TypeAlias() {
	// origin id: const "alias"
	stub.Serve(manager.New(stub.Config, Options{LeaderElectionID: "alias"}))
}

func ConstructorInAVariable() {
	// origin id: const "variable"
	stub.Serve(newManager(stub.Config, Options{LeaderElectionID: "variable"}))
}

func ClientGo(ctx context.Context) {
	// origin api: client-go
	// origin id: const "shop"
	// origin namespace: const "shop-system"
	// origin resource_lock: const "leases"
	// origin lease_duration: const "2m17s"
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: stub.Lock(), LeaseDuration: 137 * time.Second})
}

func GuardedElector() {
	elect := flag.Bool("leader-elect", true, "")
	flag.Parse()
	if !*elect {
		return
	}
	lock, err := resourcelock.NewFromKubeconfig("leases", os.Getenv("POD_NAMESPACE"), "guarded", stub.Identity(), stub.Config, time.Minute)
	stub.Must(err)
	// origin enabled: flag leader-elect "true"
	// origin id: const "guarded"
	// origin namespace: env POD_NAMESPACE
	_, err = leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{Lock: lock})
	stub.Must(err)
}

func Become(ctx context.Context) error {
	// origin api: become
	// origin id: const "for-life"
	return leader.Become(ctx, "for-life")
}

func SameSpellingIsNoSite() {
	var local struct{ NewManager func(*rest.Config, Options) }
	local.NewManager(stub.Config, Options{LeaderElection: true})
}
