package manager

import (
	"context"
	"time"
)

type Options struct {
	LeaderElection                bool
	LeaderElectionID              string
	LeaderElectionNamespace       string
	LeaderElectionReleaseOnCancel bool
	LeaseDuration                 *time.Duration
}

type Manager interface {
	Start(context.Context) error
}

func New(config any, options Options) (Manager, error) { return nil, nil }
