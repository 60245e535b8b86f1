// The fix is withheld: other programs may use the package with the literal.
package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/releaseoncancel/keptlibrary/app"
	"example.com/fixtures/stub"
)

func main() {
	stub.Must(app.Run(ctrl.SetupSignalHandler()))
}
