package main

import (
	"flag"

	"example.com/fixtures/lockname/fromcaller/app"
)

func main() {
	id := flag.String("leader-election-id", "", "each deployment gives one")
	flag.Parse()
	go app.Run(*id)
	go app.Run("shop")
	app.Run("Shop") // want "Shop-lock"
}
