package main

import (
	"example.com/fixtures/stub"
	"example.com/fixtures/unsaferelease/incaller/app"
)

func main() {
	app.Run()
	stub.Write() // want "after"
}
