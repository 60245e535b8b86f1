package main

import (
	"context"

	"k8s.io/client-go/tools/leaderelection"

	"example.com/fixtures/stub"
)

func main() {
	leaderelection.RunOrDie(context.Background(), leaderelection.LeaderElectionConfig{Lock: stub.Lock()}) // want `--leader-elect\b.*--leader-election-id`
}
