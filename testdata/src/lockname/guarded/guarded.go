package guarded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

func elect(id string) {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaderElectionID: id}))
}

func name() (string, error) {
	if id, ok := os.LookupEnv("LOCK"); ok {
		return id, nil
	}
	return "", errors.New("LOCK is not set")
}

func EmptyOnlyWithAnError() {
	id, err := name()
	stub.Must(err)
	elect(id)
}

func EmptyIsRefused(shard int) error {
	var id string
	if shard > 0 {
		id = fmt.Sprintf("shop-%d", shard)
	}
	if len(id) == 0 {
		return errors.New("no shard")
	}
	elect(id)
	return nil
}

func SwitchFollowsTheName() {
	var id string
	if os.Getenv("HA") != "" {
		id = "shop"
	}
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: id != "", LeaderElectionID: id}))
}

// Version is set by the linker.
var Version string

func SetByTheLinker() { elect("shop-" + Version) }

func Built() {
	var id strings.Builder
	id.WriteString("shop")
	elect(id.String())
}

func Joined() {
	parts := []string{"shop"}
	parts = append(parts, os.Getenv("SHARD"))
	elect(strings.Trim(strings.Join(parts, "-"), "-"))
}

func SuffixOnlyIfGiven() {
	id := "shop"
	var shard string
	if os.Getenv("SHARDED") != "" {
		shard = "a"
	}
	if shard != "" {
		id += "-" + shard
	}
	elect(id)
}

func HostOfTheAPIServer() { elect("shop-" + os.Getenv("KUBERNETES_SERVICE_HOST")) }

func HostnameOnlyForTheIdentity(ctx context.Context) {
	host, _ := os.Hostname()
	lock, err := resourcelock.New("leases", "shop", "shop", nil, nil, resourcelock.ResourceLockConfig{Identity: host})
	stub.Must(err)
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{Lock: lock, Name: host})
}
