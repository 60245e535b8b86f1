package settings

import (
	"context"
	"encoding/json"
	"flag"
	"os"

	"github.com/operator-framework/operator-lib/leader"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func NothingConfigurable() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop"})) // want `--leader-elect\b.*--leader-election-id.*--leader-election-namespace`
}

func OnlyTheNamespaceIsFixed() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{ // want `add --leader-election-namespace$`
		LeaderElection:          os.Getenv("HA") != "",
		LeaderElectionID:        os.Getenv("SHARD") + ".shop",
		LeaderElectionNamespace: "kube-system",
	}))
}

func FlagIsOverwritten() {
	opts := ctrl.Options{LeaderElection: os.Getenv("HA") != "", LeaderElectionNamespace: os.Getenv("NAMESPACE")}
	flag.StringVar(&opts.LeaderElectionID, "lock", "", "")
	flag.Parse()
	opts.LeaderElectionID = "shop" // want `add --leader-election-id$`
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func CallerMayGuardClientGo(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: stub.Lock()}) // want `add --leader-election-id and --leader-election-namespace$`
}

func ClientGoWithAGuard(ctx context.Context) {
	if os.Getenv("STANDALONE") != "" {
		stub.Work(ctx)
		return
	}
	meta := metav1.ObjectMeta{Name: os.Getenv("LOCK"), Namespace: os.Getenv("POD_NAMESPACE")}
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: &resourcelock.LeaseLock{LeaseMeta: meta}})
}

func AnyNameCounts() {
	opts := ctrl.Options{LeaderElectionID: "shop"}
	dev := flag.Bool("dev", false, "")
	canary := flag.Bool("canary", false, "")
	flag.StringVar(&opts.LeaderElectionNamespace, "home", "", "")
	flag.Parse()
	if !*dev {
		opts.LeaderElection = true
	}
	if *canary {
		opts.LeaderElectionID = "shop-canary"
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func FromAFile(data []byte) {
	var cfg struct {
		Elect           bool
		Name, Namespace string
	}
	stub.Must(json.Unmarshal(data, &cfg))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: cfg.Elect, LeaderElectionID: cfg.Name, LeaderElectionNamespace: cfg.Namespace}))
}

func CustomLock() {
	lock := &resourcelock.LeaseLock{LeaseMeta: metav1.ObjectMeta{Name: os.Getenv("LOCK"), Namespace: os.Getenv("NAMESPACE")}}
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: os.Getenv("HA") != "", LeaderElectionResourceLockInterface: lock}))
}

func CallerNotInView(elect bool, id, namespace string) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect, LeaderElectionID: id, LeaderElectionNamespace: namespace}))
}

func NeverElects() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElectionID: "shop"}))
}

func LeaderForLife(ctx context.Context) error { return leader.Become(ctx, "shop") }
