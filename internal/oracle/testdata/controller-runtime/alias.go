// Package controllerruntime is a stub of the package of that name.
package controllerruntime

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type (
	Options = manager.Options
	Manager = manager.Manager
)

// These are variables in the real package too.
var (
	NewManager         = manager.New
	GetConfigOrDie     = func() *manager.Config { return &manager.Config{} }
	SetupSignalHandler = context.Background
)
