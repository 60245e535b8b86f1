// This operator leads for as long as its pod exists, whether or not its process does.
package main

import (
	"log"
	"os"

	"github.com/operator-framework/operator-lib/leader"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lelint/lelint/e2e/internal/outsidepod"
	"github.com/lelint/lelint/e2e/internal/probe"
)

func main() {
	probe.SetUpLogging()
	outsidepod.SetNamespace(os.Getenv("POD_NAMESPACE"))

	ctx := ctrl.SetupSignalHandler()
	if err := leader.Become(ctx, "operator"); err != nil {
		log.Fatal(err)
	}
	probe.Work(ctx)
}
