// Command golangci is golangci-lint with the checkout's plugin linked in.
// The tests drive it, and "make lint" runs it on this repository.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/lelint/lelint/plugin" // registers the linter
)

func main() {
	// With this version, golangci-lint keys its cache by the binary's hash, so a
	// changed plugin never replays old findings.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
