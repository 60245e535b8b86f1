// Command lelint checks leader election in Kubernetes operators. It is also a
// tool for go vet -vettool and go fix -fixtool.
package main

import (
	"io"
	"log"
	"os"

	"github.com/lelint/lelint/internal/cli"
)

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector()
	}
	if isVetCall(os.Args[1:]) {
		vet()
	}
	// Helm and kustomize log remarks on their input, through log and the default slog. What matters comes back as errors.
	log.SetOutput(io.Discard)
	os.Exit(cli.Run(cli.Process{Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}
