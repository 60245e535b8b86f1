// The literal ends on the line of its last field.
package main

import (
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"example.com/fixtures/stub"
)

func main() {
	stub.Serve(manager.New(stub.Config, manager.Options{
		LeaderElection:   true, // want "never set"
		LeaderElectionID: "shop"}))
}
