package main

import (
	"context"
	"log"

	"k8s.io/client-go/tools/leaderelection"

	"example.com/fixtures/stub"
)

func main() {
	leaderelection.RunOrDie(context.Background(), leaderelection.LeaderElectionConfig{
		Lock: stub.Lock(),
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) { stub.WorkForever() },
			OnStoppedLeading: func() { log.Print("lease lost") },
		},
	})
}
