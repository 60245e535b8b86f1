// Package leaderelection stands in for csi-lib-utils'.
package leaderelection

import (
	"context"

	"k8s.io/client-go/kubernetes"
)

type leaderElection struct{}

func NewLeaderElection(kubernetes.Interface, string, func(context.Context)) *leaderElection {
	return &leaderElection{}
}

func (*leaderElection) Run() error { return nil }
