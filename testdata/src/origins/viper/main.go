package main

import (
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func main() {
	pflag.Bool("leader-elect", true, "")
	pflag.Parse()
	v := viper.New()
	stub.Must(v.BindPFlag("election.enabled", pflag.Lookup("leader-elect")))
	stub.Must(v.BindEnv("election.id", "LOCK_NAME"))
	stub.Must(v.ReadInConfig())
	// origin enabled: flag leader-elect "true"; config
	// origin id: env LOCK_NAME; config
	ctrl.NewManager(nil, ctrl.Options{LeaderElection: v.GetBool("election.enabled"), LeaderElectionID: v.GetString("election.id")})
}
