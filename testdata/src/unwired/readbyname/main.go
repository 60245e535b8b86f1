package main

import (
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	pflag.Bool("leader-elect", false, "")
	pflag.String("leader-election-id", "shop", "")
	pflag.String("leader-election-namespace", "", "")
	pflag.Parse()
	stub.Must(viper.BindPFlags(pflag.CommandLine))
	id, err := pflag.CommandLine.GetString("leader-election-id")
	stub.Must(err)
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{
		LeaderElection:          viper.GetBool("leader-elect"),
		LeaderElectionID:        id,
		LeaderElectionNamespace: pflag.Lookup("leader-election-namespace").Value.String(),
	}))
}
