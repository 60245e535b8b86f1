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
	if path := os.Getenv("LELINT"); path != "" {
		return path
	}
	path, err := buildOnce()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

var buildOnce = sync.OnceValues(build)

func build() (string, error) {
	root, err := findRoot()
	if err != nil {
		return "", err
	}
	// The binary outlives any one test, so it goes to the ignored bin directory.
	// Each test package has its own copy, because go test runs them side by side.
	path := filepath.Join(root, "bin", "e2e", filepath.Base(os.Args[0]), "lelint")
	cmd := exec.Command("go", "build", "-o", path, "./cmd/lelint")
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build lelint: %w\n%s", err, output)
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
