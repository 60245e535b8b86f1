// Package harness builds the lelint command and runs it as a user would.
package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// Root returns the absolute path of the checkout.
func Root(tb testing.TB) string {
	tb.Helper()
	root, err := findRoot()
	if err != nil {
		tb.Fatal(err)
	}
	return root
}

// Lelint returns the path of the command under test: $LELINT if that is set,
// or else the checkout's own, which is built once per test process.
func Lelint(tb testing.TB) string {
	tb.Helper()
	return binary(tb, "LELINT", buildLelint)
}

// GolangciLint returns the path of a golangci-lint with the plugin linked in:
// $GOLANGCI_LINT if that is set, or else one built once per test process.
func GolangciLint(tb testing.TB) string {
	tb.Helper()
	return binary(tb, "GOLANGCI_LINT", buildGolangciLint)
}

var (
	buildLelint       = sync.OnceValues(func() (string, error) { return build("lelint", "cmd/lelint") })
	buildGolangciLint = sync.OnceValues(func() (string, error) { return build("golangci-lint", "e2e/golangci") })
)

func binary(tb testing.TB, variable string, build func() (string, error)) string {
	tb.Helper()
	if path := os.Getenv(variable); path != "" {
		return path
	}
	path, err := build()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

func build(name, folder string) (string, error) {
	root, err := findRoot()
	if err != nil {
		return "", err
	}
	// The binary outlives any one test, so it goes to the ignored bin directory.
	// Each test package has its own copy, because go test runs them side by side.
	path := filepath.Join(root, "bin", "e2e", filepath.Base(os.Args[0]), name)
	// Without a VCS stamp, go vet's cache stays valid until the code itself changes.
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", path, ".")
	cmd.Dir = filepath.Join(root, folder)
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", name, err, output)
	}
	return path, nil
}

// findRoot climbs from the working directory, which go test sets to the package's own.
func findRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "e2e", "go.mod")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the working directory is not inside a lelint checkout")
		}
		dir = parent
	}
}
