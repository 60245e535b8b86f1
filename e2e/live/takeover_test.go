package live

import (
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/lelint/lelint/e2e/internal/harness"
)

const (
	// longestPoll is a standby's longest sleep at the default 2s retry period.
	longestPoll = 4400 * time.Millisecond
	// latencyAllowance covers the requests and the shutdown, which lelint's bounds leave out.
	latencyAllowance = time.Second
)

// BenchmarkTakeover measures the time from a leader's SIGTERM until its standby works,
// at the default 15s/10s/2s timings, and holds it against the bound that lelint prints.
// Each round takes many seconds, so ask for a number of them: -benchtime 5x.
func BenchmarkTakeover(b *testing.B) {
	cluster := startCluster(b)
	programs := newPrograms(b)
	for _, variant := range []struct {
		name    string
		program specimen
	}{
		{"release=off", specimen{path: "releaseoncancel/bad"}},
		{"release=on", specimen{path: "releaseoncancel/good"}},
	} {
		b.Run(variant.name, func(b *testing.B) {
			bound := rolloutBound(b, variant.program)
			var takeovers []time.Duration
			for b.Loop() {
				takeovers = append(takeovers, measureTakeover(newStage(b, cluster, programs, variant.program)))
			}
			reportTakeovers(b, takeovers, bound)
		})
	}
}

func rolloutBound(b *testing.B, program specimen) time.Duration {
	b.Helper()
	sites := harness.Sites(b, ".", program.location())
	if len(sites) != 1 {
		b.Fatalf("lelint explains %d sites in %s, want 1", len(sites), program.path)
	}
	bound, err := time.ParseDuration(sites[0].Failover.Rollout)
	must(b, err)
	return bound
}

func measureTakeover(s *stage) time.Duration {
	leader, standby := s.startLeader(), s.startStandby()
	defer standby.kill()
	// The standby has just polled. A rollout may come at any point of its cycle.
	time.Sleep(rand.N(longestPoll))

	signalled := time.Now()
	leader.signal(syscall.SIGTERM)
	standby.awaitWork()
	return time.Since(signalled)
}

func reportTakeovers(b *testing.B, takeovers []time.Duration, bound time.Duration) {
	b.Helper()
	var total time.Duration
	for _, takeover := range takeovers {
		total += takeover
	}
	longest := slices.Max(takeovers)
	b.ReportMetric(0, "ns/op") // hidden, because it would include the set-up
	b.ReportMetric(total.Seconds()/float64(len(takeovers)), "mean-s")
	b.ReportMetric(longest.Seconds(), "max-s")
	b.ReportMetric(bound.Seconds(), "bound-s")
	if longest > bound+latencyAllowance {
		b.Errorf("a takeover took %v, but lelint promises at most %v", longest, bound)
	}
}
