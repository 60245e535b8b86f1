package main

import (
	"context"

	"k8s.io/client-go/tools/leaderelection"

	"example.com/fixtures/stub"
)

func main() {
	// origin enabled: const "true"
	leaderelection.RunOrDie(context.Background(), leaderelection.LeaderElectionConfig{Lock: stub.Lock()})
}
