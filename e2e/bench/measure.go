package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A sample is the cost of one run of a command.
type sample struct {
	wall      time.Duration
	megabytes float64
}

func (s sample) String() string {
	return fmt.Sprintf("%s, %.0f MB", s.wall.Round(time.Millisecond), s.megabytes)
}

// A command makes the process for one round.
type command func(round int) *exec.Cmd

func in(dir string, args ...string) command {
	return func(int) *exec.Cmd {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = dir
		return cmd
	}
}

func measure(cmd *exec.Cmd) (sample, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	// Status 1 only says that there are findings.
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return sample{}, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return sample{wall, peakMegabytes(cmd.ProcessState)}, nil
}

func peakMegabytes(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6 // Linux counts KiB
}

// medians runs the commands in turn, so that they meet the same noise.
func medians(rounds int, commands ...command) ([]sample, error) {
	walls, peaks := make([][]time.Duration, len(commands)), make([][]float64, len(commands))
	for round := range rounds {
		for i, cmd := range commands {
			s, err := measure(cmd(round))
			if err != nil {
				return nil, err
			}
			walls[i], peaks[i] = append(walls[i], s.wall), append(peaks[i], s.megabytes)
		}
	}
	result := make([]sample, len(commands))
	for i := range result {
		slices.Sort(walls[i])
		slices.Sort(peaks[i])
		result[i] = sample{walls[i][rounds/2], peaks[i][rounds/2]}
	}
	return result, nil
}

func ratio(a, b sample) float64 { return a.wall.Seconds() / b.wall.Seconds() }
