package invalid

import (
	"context"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

const product = "Shop"

func UpperCase() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:   true,
		LeaderElectionID: product + "-lock", // want "Shop-lock"
	}))
}

func Characters() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop_lock"}))         // want "shop_lock"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "example.com/shop"}))  // want "example.com/shop"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "80807133."}))         // want "80807133"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "shop-.example.com"})) // want "shop-"
}

func Formatted() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: fmt.Sprintf("%s-lock", product)})) // want "Shop-lock"
}

func Missing() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true})) // want "LeaderElectionID|empty|no name"
}

func ClientGo(ctx context.Context) {
	lock := &resourcelock.LeaseLock{LeaseMeta: metav1.ObjectMeta{Name: "shop:lock", Namespace: "shop"}} // want "shop:lock"
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock})
}

func Lowered() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: strings.ToLower(product)}))
}

func Replaced() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: strings.ReplaceAll("shop_lock", "_", "-")}))
}

func PartLongerThanALabel() {
	const id = "a-part-of-a-lease-name-may-be-longer-than-sixty-three-characters-in-all.example.com"
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: id}))
}

func CustomLock() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionResourceLockInterface: stub.Lock()}))
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: "Metrics_Label", LeaderElectionResourceLockInterface: stub.Lock()}))
}

func ElectionOff() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElectionID: "Shop_Lock"}))
}

func SetTogetherWithTheSwitch(elect bool) {
	var opts ctrl.Options
	if elect {
		opts.LeaderElection = true
		opts.LeaderElectionID = "shop"
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func ElectorNameIsNotTheLease(ctx context.Context) {
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: stub.Lock(), Name: "Shop Operator"})
}
