package main

import (
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/lostlease/fromcaller/app"
)

func main() {
	go app.Run(ctrl.SetupSignalHandler()) // want "lost"
	select {}
}
