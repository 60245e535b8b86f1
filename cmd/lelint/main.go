// Command lelint checks leader election in Kubernetes operators. It is also a
// tool for go vet -vettool and go fix -fixtool.
package main

import (
	"os"
	"runtime/debug"

	"github.com/lelint/lelint/internal/cli"
)

func main() {
	if isVetCall(os.Args[1:]) {
		vet()
	}
	// Most of a run is parsing files whose trees are dropped at once, on a small heap.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	os.Exit(cli.Run(cli.Process{Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}
