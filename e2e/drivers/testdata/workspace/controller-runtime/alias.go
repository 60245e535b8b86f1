// Package controllerruntime stands in for the real one. go vet goes through every
// dependency again for each set of flags, which takes minutes with the real library.
package controllerruntime

import (
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"
)

type Options = manager.Options

var (
	NewManager         = manager.New
	SetupSignalHandler = signals.SetupSignalHandler
)
