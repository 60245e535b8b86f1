package main

import (
	"context"

	"example.com/fixtures/ineffectiverelease/fromcaller/app"
	"example.com/fixtures/stub"
)

func main() {
	stub.Must(app.Run(context.Background())) // want "signal|SIGTERM"
}
