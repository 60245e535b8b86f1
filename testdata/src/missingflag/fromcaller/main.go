package main

import (
	"flag"

	"example.com/fixtures/missingflag/fromcaller/app"
)

func main() {
	settings := app.Settings{ID: "shop"}
	flag.BoolVar(&settings.Elect, "leader-elect", false, "")
	flag.StringVar(&settings.Namespace, "leader-election-namespace", "", "")
	flag.Parse()
	app.Run(settings) // want `add --leader-election-id`
}
