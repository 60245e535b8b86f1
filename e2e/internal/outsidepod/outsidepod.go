// Package outsidepod lets operator-lib's leader.Become run as an ordinary process.
//
// Become reads its namespace from a fixed path that only a pod has, and offers
// no option for it. This package sets the variable that the library's own tests
// set, so that the election code itself runs unchanged.
package outsidepod

import (
	_ "unsafe" // for go:linkname

	_ "github.com/operator-framework/operator-lib/leader" // defines readNamespace
)

//go:linkname readNamespace github.com/operator-framework/operator-lib/leader.readNamespace
var readNamespace func() (string, error)

// SetNamespace makes leader.Become take its lock in namespace.
func SetNamespace(namespace string) {
	readNamespace = func() (string, error) { return namespace, nil }
}
