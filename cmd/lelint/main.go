// Command lelint checks leader election in Kubernetes operators. It is also a
// tool for go vet -vettool and go fix -fixtool.
package main

import (
	"os"
	"runtime/debug"

	"github.com/lelint/lelint/internal/cli"
)

func main() {
	// Either way, most of a run makes syntax trees or types that are soon dropped, on a small heap.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	if isVetCall(os.Args[1:]) {
		vet()
	}
	os.Exit(cli.Run(cli.Process{Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}
