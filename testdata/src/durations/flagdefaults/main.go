package main

import (
	"cmp"
	"flag"
	"time"

	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	lease := flag.Duration("leader-elect-lease-duration", 20*time.Second, "")
	renew := flag.Duration("leader-elect-renew-deadline", 30*time.Second, "")
	bare := flag.Duration("audit-lease-duration", 15, "")
	optional := flag.Duration("backup-lease-duration", 0, "zero leaves the library's default")
	seconds := flag.Int("report-lease-seconds", 30, "")
	scaled := flag.Duration("export-lease-duration", 30*time.Second, "")
	flag.Parse()

	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: lease, RenewDeadline: renew}))   // want "20s.*30s"
	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: bare}))                          // want "15ns"
	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: ptr.To(*scaled * time.Second)})) // want "unit|twice"
	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: ptr.To(time.Duration(*seconds) * time.Second)}))
	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: nilIfZero(*optional)}))
	go stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: ptr.To(cmp.Or(*optional, time.Minute))}))

	opts := ctrl.Options{LeaderElection: true}
	if *optional > 0 {
		opts.LeaseDuration = optional
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func nilIfZero(d time.Duration) *time.Duration {
	if d == 0 {
		return nil
	}
	return &d
}
