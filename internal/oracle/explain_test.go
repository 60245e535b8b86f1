package oracle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"github.com/lelint/lelint/internal/cli"
)

// explain is the explainer under test.
func explain(dir string) ([]site, error) {
	run := runInProcess
	if *lelintBinary != "" {
		run = runBinary
	}
	stdout, err := run(dir, "explain", "-format", "json", "-manifests", "none", "./...")
	if err != nil {
		return nil, err
	}
	var document struct{ Sites []site }
	err = json.Unmarshal([]byte(stdout), &document)
	return document.Sites, err
}

func runBinary(dir string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, *lelintBinary, args...)
	cmd.Dir = dir
	return output(cmd)
}

// runInProcess turns a panic or a hang into an error, so that the report names the program.
func runInProcess(dir string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if value := recover(); value != nil {
				err = fmt.Errorf("lelint panics: %v\n%s", value, debug.Stack())
			}
			done <- err
		}()
		if status := cli.Run(cli.Process{Args: args, Dir: dir, Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr}); status != 0 {
			err = fmt.Errorf("lelint: exit status %d\n%s", status, &stderr)
		}
	}()
	select {
	case err := <-done:
		return stdout.String(), err
	case <-time.After(timeLimit):
		return "", errors.New("lelint does not finish")
	}
}
