package environment

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

const lockVariable = "LOCK_NAME"

func envOr(key, fallback string) string {
	if value, ok := os.LookupEnv(key); ok {
		return value
	}
	return fallback
}

func Variables() {
	elect, _ := strconv.ParseBool(os.Getenv("ELECT"))
	lease, _ := time.ParseDuration(os.Getenv("LEASE"))
	// origin enabled: env ELECT
	// origin id: env LOCK_NAME; const "shop"
	// origin namespace: env POD_NAMESPACE
	// origin lease_duration: env LEASE
	ctrl.NewManager(nil, ctrl.Options{
		LeaderElection:          elect,
		LeaderElectionID:        envOr(lockVariable, "shop"),
		LeaderElectionNamespace: strings.TrimSpace(os.Getenv("POD_NAMESPACE")),
		LeaseDuration:           &lease,
	})
}

func Decoder(file *os.File) {
	var cfg struct{ Election *struct{ Name string } }
	stub.Must(json.NewDecoder(file).Decode(&cfg))
	// origin id: config
	// origin namespace: const "shop"
	ctrl.NewManager(nil, ctrl.Options{LeaderElectionID: cfg.Election.Name, LeaderElectionNamespace: "shop"})
}
