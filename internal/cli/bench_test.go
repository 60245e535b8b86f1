package cli_test

import (
	"cmp"
	"io"
	"os"
	"testing"

	"github.com/lelint/lelint/internal/cli"
)

// BenchmarkTree is for profiling: it checks the Go source in $TREE, or else the fixtures.
func BenchmarkTree(b *testing.B) {
	tree := cmp.Or(os.Getenv("TREE"), "../../testdata/src")
	b.Chdir(tree)
	for b.Loop() {
		if status := cli.Run(cli.Process{Args: []string{"-manifests", "none"}, Stdout: io.Discard, Stderr: io.Discard}); status > 1 {
			b.Fatalf("exit status %d", status)
		}
	}
}
