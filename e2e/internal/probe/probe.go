// Package probe lets a test see what a program under test is doing.
// It holds no election code: that stays in plain view in each program.
package probe

import (
	"context"
	"errors"
	"log"
	"os"
	"time"

	"k8s.io/klog/v2"
	"k8s.io/klog/v2/textlogger"
	ctrl "sigs.k8s.io/controller-runtime"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// The lines that a program logs for the test to wait on.
const (
	Working = "probe: working"
	Paused  = "probe: paused"
	Failed  = "probe: the set-up has failed"
)

// Faulty is the environment variable that makes Prepare fail.
const Faulty = "PROBE_FAULTY"

const (
	// electorVerbosity is the level at which client-go logs each attempt on a held Lease.
	electorVerbosity = 4
	workInterval     = 250 * time.Millisecond
)

// SetUpLogging sends the libraries' logs to standard error.
func SetUpLogging() {
	logger := textlogger.NewLogger(textlogger.NewConfig(textlogger.Verbosity(electorVerbosity)))
	klog.SetLoggerWithOptions(logger, klog.ContextualLogger(true))
	ctrl.SetLogger(logger)
}

// NoMetrics turns off the one listener that a manager opens by default.
func NoMetrics() metricsserver.Options {
	return metricsserver.Options{BindAddress: "0"}
}

// Prepare stands for the set-up of the leader's work.
func Prepare() error {
	if os.Getenv(Faulty) != "" {
		return errors.New(Failed)
	}
	return nil
}

// Step stands for one piece of the work that only the leader may do.
func Step() {
	log.Print(Working)
	time.Sleep(workInterval)
}

// Work takes steps until ctx ends.
func Work(ctx context.Context) {
	for ctx.Err() == nil {
		Step()
	}
}

// Worker is Work as a runnable, which a manager starts only on the leader.
type Worker struct{}

// Start implements manager.Runnable.
func (Worker) Start(ctx context.Context) error {
	Work(ctx)
	return nil
}

// Pause stands for something slow. It lasts until the test sends a byte to
// standard input, so that the test settles a race instead of hoping to win it.
func Pause() {
	log.Print(Paused)
	if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
		log.Printf("resuming unasked: %v", err)
	}
}
