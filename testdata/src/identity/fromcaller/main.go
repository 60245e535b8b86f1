package main

import (
	"context"
	"os"

	"example.com/fixtures/identity/fromcaller/app"
)

func main() {
	host, _ := os.Hostname()
	go app.Elector{Identity: host}.Run(context.Background())
	app.Elector{Identity: "shop"}.Run(context.Background()) // want "shop"
}
