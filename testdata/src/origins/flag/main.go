package main

import (
	"flag"
	"os"

	"example.com/fixtures/origins/flag/app"
	"example.com/fixtures/origins/flag/options"
	"example.com/fixtures/stub"
)

func main() {
	o := options.New()
	flags := flag.NewFlagSet("shop", flag.ExitOnError)
	o.Bind(flags)
	stub.Must(flags.Parse(os.Args[1:]))
	app.Run(o)
}
