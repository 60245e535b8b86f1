package main

import (
	"time"

	"example.com/fixtures/durations/fromcaller/app"
)

func main() {
	go app.Run(time.Minute)
	app.Run(8 * time.Second) // want "8s.*10s"
}
