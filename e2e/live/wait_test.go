package live

import (
	"testing"
	"time"
)

const (
	// patience only turns a hang into a failure. No test passes because it ran out.
	patience     = 90 * time.Second
	pollInterval = 25 * time.Millisecond
)

// await returns once a state is reached.
func await(tb testing.TB, state string, reached func() bool) {
	tb.Helper()
	deadline := time.Now().Add(patience)
	for !reached() {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting until %s", state)
		}
		time.Sleep(pollInterval)
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
