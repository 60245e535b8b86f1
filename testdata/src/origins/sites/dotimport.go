package sites

import (
	. "k8s.io/client-go/tools/leaderelection"
	runtime "sigs.k8s.io/controller-runtime"
)

func DotImport() (*LeaderElector, error) {
	// origin release_on_cancel: const "true"
	return NewLeaderElector(LeaderElectionConfig{ReleaseOnCancel: true})
}

func AnyImportName() (runtime.Manager, error) {
	// origin enabled: const "true"
	return runtime.NewManager(nil, runtime.Options{LeaderElection: true})
}
