package live

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lelint/lelint/e2e/internal/probe"
)

// leaseIsHeld is what client-go logs when a candidate finds somebody else's live Lease.
const leaseIsHeld = "Lease is held by and has not yet expired"

// logLinesShown is limited because a refused candidate can log hundreds of lines a second.
const logLinesShown = 40

// pod is a local process that stands in for a pod.
type pod struct {
	tb      testing.TB
	name    string
	cmd     *exec.Cmd
	stdin   io.Writer
	logFile string
	exited  chan struct{}
}

// startPod runs cmd until the test ends, and shows its log if the test fails.
func startPod(tb testing.TB, name string, cmd *exec.Cmd) *pod {
	tb.Helper()
	output, err := os.Create(filepath.Join(tb.TempDir(), name+".log"))
	must(tb, err)
	cmd.Stdout, cmd.Stderr = output, output
	stdin, err := cmd.StdinPipe()
	must(tb, err)
	must(tb, cmd.Start())

	p := &pod{tb: tb, name: name, cmd: cmd, stdin: stdin, logFile: output.Name(), exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // awaitExit reads the outcome from cmd.ProcessState
		close(p.exited)
	}()
	tb.Cleanup(func() {
		p.kill()
		if tb.Failed() {
			lines := strings.Split(p.log(), "\n")
			tb.Logf("the log of %s ends:\n%s", name, strings.Join(lines[max(0, len(lines)-logLinesShown):], "\n"))
		}
	})
	must(tb, output.Close())
	return p
}

func (p *pod) log() string {
	p.tb.Helper()
	text, err := os.ReadFile(p.logFile)
	must(p.tb, err)
	return string(text)
}

func (p *pod) count(text string) int {
	p.tb.Helper()
	return strings.Count(p.log(), text)
}

// awaitLog waits until the pod has logged text at least so many times in all.
func (p *pod) awaitLog(text string, times int) {
	p.tb.Helper()
	state := fmt.Sprintf("%s has logged %q %d times", p.name, text, times)
	await(p.tb, state, func() bool {
		exited := p.hasExited() // asked first, so that the log read below is complete
		if p.count(text) >= times {
			return true
		}
		if exited {
			p.tb.Fatalf("the process ended before %s", state)
		}
		return false
	})
}

// awaitNext waits until the pod logs text again, from now on.
func (p *pod) awaitNext(text string) {
	p.tb.Helper()
	p.awaitLog(text, p.count(text)+1)
}

// awaitWork shows that the pod works now, not merely that it once did.
func (p *pod) awaitWork() {
	p.tb.Helper()
	p.awaitNext(probe.Working)
}

// awaitStandby shows that the pod is up, finds the Lease held, and has done no work.
func (p *pod) awaitStandby() {
	p.tb.Helper()
	p.awaitNext(leaseIsHeld)
	p.requireNoWork()
}

func (p *pod) requireNoWork() {
	p.tb.Helper()
	if p.count(probe.Working) > 0 {
		p.tb.Fatalf("%s has done work", p.name)
	}
}

func (p *pod) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *pod) awaitExit() *os.ProcessState {
	p.tb.Helper()
	await(p.tb, p.name+" has exited", p.hasExited)
	return p.cmd.ProcessState
}

// awaitFailure waits until the pod exits with an error status, having logged message.
func (p *pod) awaitFailure(message string) {
	p.tb.Helper()
	if state := p.awaitExit(); state.ExitCode() <= 0 {
		p.tb.Fatalf("%s ended with %v, want an error status", p.name, state)
	}
	p.awaitLog(message, 1)
}

func (p *pod) signal(signal os.Signal) {
	p.tb.Helper()
	must(p.tb, p.cmd.Process.Signal(signal))
}

// kill ends the process at once, as a crash would.
func (p *pod) kill() {
	p.tb.Helper()
	if err := p.cmd.Process.Kill(); !errors.Is(err, os.ErrProcessDone) {
		must(p.tb, err)
	}
	<-p.exited
}

// resume ends one probe.Pause.
func (p *pod) resume() {
	p.tb.Helper()
	_, err := io.WriteString(p.stdin, "\n")
	must(p.tb, err)
}
