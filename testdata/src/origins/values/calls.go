package values

import (
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

type election struct {
	id    string
	lease metav1.Duration
}

type settings struct{ *election }

func (e *election) apply(opts *ctrl.Options) {
	opts.LeaderElectionID = e.id
	opts.LeaseDuration = &e.lease.Duration
}

func EmbeddedMutator() {
	var opts ctrl.Options
	settings{&election{"embedded", metav1.Duration{Duration: time.Minute}}}.apply(&opts)
	// origin id: const "embedded"
	// origin lease_duration: const "1m0s"
	ctrl.NewManager(nil, opts)
}

func ThroughAnInterface() {
	var opts ctrl.Options
	var applier interface{ apply(*ctrl.Options) } = &election{id: "interface"}
	applier.apply(&opts)
	// origin id: const "interface"
	ctrl.NewManager(nil, opts)
}

func withID(id string) func(*ctrl.Options) {
	return func(opts *ctrl.Options) { opts.LeaderElectionID = id }
}

func build(options ...func(*ctrl.Options)) (opts ctrl.Options) {
	opts.LeaderElectionID = "overridden"
	for _, option := range options {
		option(&opts)
	}
	return
}

func FunctionalOptions() {
	// origin id: const "option"
	ctrl.NewManager(nil, build(withID("option")))
}

func deferredResult() (id string) {
	defer func() { id += "-lock" }()
	return "deferred"
}

func Deferred() {
	// origin id: const "deferred-lock"
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: deferredResult()})
}

func same[T any](value T) T { return value }

func CallsDoNotMix() {
	// origin id: const "id"
	// origin namespace: const "namespace"
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: same("id"), LeaderElectionNamespace: same("namespace")})
}

func start(id string) {
	// origin id: const "one"; const "two"
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id})
}

func TwoCallers() {
	start("one")
	start("two")
}

func NoCallerInView(id string) {
	// origin id: unknown
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: id})
}

func retry(opts *ctrl.Options, attempts int) {
	if attempts > 0 {
		retry(opts, attempts-1)
	}
	opts.LeaderElectionID = "recursive"
}

func Recursion(attempts int) {
	var opts ctrl.Options
	retry(&opts, attempts)
	// origin id: const "recursive"
	ctrl.NewManager(nil, opts)
}

func Once() {
	var opts ctrl.Options
	var once sync.Once
	once.Do(func() { opts.LeaderElectionID = "once" })
	// origin id: const "once"
	ctrl.NewManager(nil, opts)
}
