package main

import (
	"time"

	"github.com/spf13/pflag"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	var elect, ignored bool
	pflag.BoolVar(&elect, "leader-elect", false, "")
	pflag.BoolVar(&elect, "enable-leader-election", false, "")
	pflag.BoolVar(&elect, "ha", false, "the same as --leader-elect")
	pflag.BoolVar(&ignored, "leader-election", false, "")
	stub.Must(pflag.CommandLine.MarkDeprecated("leader-election", "use --leader-elect"))
	pflag.String("leader-elect-resource-lock", "leases", "Deprecated: the lock is always a Lease")
	standalone := pflag.Bool("disable-leader-election", false, "")
	pflag.Bool("label-selector-cache", false, "")
	pflag.Duration("dhcp-lease-duration", time.Hour, "")
	pflag.String("release-namespace", "", "")
	pflag.Parse()
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect && !*standalone, LeaderElectionID: "shop"}))
}
