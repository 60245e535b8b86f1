package sound

import (
	"time"

	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func elect(lease, renew, retry time.Duration) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: &lease, RenewDeadline: &renew, RetryPeriod: &retry}))
}

func ControllerRuntime() { elect(15*time.Second, 10*time.Second, 2*time.Second) }
func CSI()               { elect(15*time.Second, 10*time.Second, 5*time.Second) }
func Flux()              { elect(35*time.Second, 30*time.Second, 5*time.Second) }
func Knative()           { elect(60*time.Second, 40*time.Second, 10*time.Second) }
func OpenShift()         { elect(137*time.Second, 107*time.Second, 26*time.Second) }
func SingleNode()        { elect(270*time.Second, 240*time.Second, 60*time.Second) }

func Derived(slow bool) {
	lease := 15 * time.Second
	if slow {
		lease = 3 * time.Minute
	}
	elect(lease, lease*2/3, lease/5)
}

func BranchesThatNeverMeet(singleNode bool) {
	lease, renew, retry := 137*time.Second, 107*time.Second, 26*time.Second
	if singleNode {
		lease, renew, retry = 270*time.Second, 240*time.Second, 60*time.Second
	}
	elect(lease, renew, retry)
}

func SameConditionTwice(slow bool) {
	opts := ctrl.Options{LeaderElection: true}
	if slow {
		opts.LeaseDuration = ptr.To(time.Minute)
	}
	if slow {
		opts.RenewDeadline = ptr.To(40 * time.Second)
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

type timings struct{ lease, renew, retry time.Duration }

var profiles = map[string]timings{
	"fast": {6 * time.Second, 4 * time.Second, time.Second},
	"slow": {time.Minute, 40 * time.Second, 10 * time.Second},
}

func FromTable(name string) {
	t, ok := profiles[name]
	if !ok {
		t = profiles["slow"]
	}
	elect(t.lease, t.renew, t.retry)
}

func Clamped() {
	renew := 30 * time.Second
	lease := 20 * time.Second
	if lease <= renew {
		lease = 2 * renew
	}
	elect(lease, renew, min(time.Minute, renew/4))
}
