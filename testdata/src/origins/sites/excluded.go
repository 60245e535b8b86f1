//go:build ignore

package sites

import ctrl "sigs.k8s.io/controller-runtime"

func NotBuilt() { ctrl.NewManager(nil, ctrl.Options{}) }
