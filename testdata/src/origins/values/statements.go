package values

import (
	"context"
	"log"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

const domain = "example.com"

var (
	neverChanged  = "shop." + domain
	changedInInit = "before"
)

func init() { changedInInit = "after" }

func PackageLevel() {
	// origin id: const "shop.example.com"
	// origin namespace: const "after"
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: neverChanged, LeaderElectionNamespace: changedInInit})
}

func Overwritten() {
	opts := ctrl.Options{LeaderElectionID: "first", LeaderElectionNamespace: "first"}
	opts = ctrl.Options{LeaderElectionID: "second"}
	// origin id: const "second"
	// origin namespace: default ""
	ctrl.NewManager(nil, opts)
	opts.LeaderElectionID = "too-late"
}

func Branches(mode int) {
	opts := ctrl.Options{LeaderElectionID: "unreachable"}
	switch mode {
	case 0:
		opts.LeaderElectionID = "zero"
		opts.LeaseDuration = ptr.To(time.Minute)
	case 1:
		opts.LeaderElectionID = "exits"
		log.Fatal("unsupported")
	case 2:
		opts.LeaderElectionID = "falls"
		fallthrough
	default:
		opts.LeaderElectionID = "other"
	}

	// origin id: const "zero"; const "other"
	// origin lease_duration: const "1m0s"; default "15s"
	ctrl.NewManager(nil, opts)
}

func NextTurnOfALoop(clusters []*rest.Config) {
	id := "first"
	for _, cluster := range clusters {
		// What a later turn may change is not taken for its first value.
		// origin id: unknown
		ctrl.NewManager(cluster, ctrl.Options{LeaderElectionID: id})
		id = "later"
	}
}

func Shadowed() {
	id := "outer"
	{
		id := "inner"
		log.Print(id)
	}

	// origin id: const "outer"
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id})
}

func Swapped() {
	id, namespace := "a", "b"
	id, namespace = namespace, id
	// origin id: const "b"
	// origin namespace: const "a"
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id, LeaderElectionNamespace: namespace})
}

func Pointers() {
	lease := time.Second
	opts := &ctrl.Options{LeaseDuration: &lease, RetryPeriod: new(time.Duration)}
	alias := opts
	lease = time.Minute
	alias.RenewDeadline = new(lease * 2 / 3)
	*alias.RetryPeriod = time.Duration(float64(lease) / 8)
	// origin lease_duration: const "1m0s"
	// origin renew_deadline: const "40s"
	// origin retry_period: const "7.5s"
	ctrl.NewManager(nil, *opts)
}

func ParsedDuration() {
	lease, _ := time.ParseDuration("90s")
	// origin lease_duration: const "1m30s"
	ctrl.NewManager(nil, ctrl.Options{LeaseDuration: &lease})
}

func Opaque(ctx context.Context) {
	settings, _ := stub.Clientset.CoreV1().ConfigMaps("shop").Get(ctx, "settings", metav1.GetOptions{})
	// origin id: unknown
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: settings.Data["lock"]})
}
