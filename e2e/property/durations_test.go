package property

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// What a manager uses for a timing that is left nil.
const (
	defaultLease = 15 * time.Second
	defaultRenew = 10 * time.Second
	defaultRetry = 2 * time.Second
)

type timings struct {
	lease, renew, retry time.Duration
}

func TestDurationsAgreesWithNewLeaderElector(t *testing.T) {
	all := boundaryTimings()
	random := newRandom()
	for range 300 {
		all = append(all, randomTimings(random))
	}
	samples := make([]sample, len(all))
	for index, timings := range all {
		samples[index] = timings.sample()
	}
	checkAgreement(t, "durations", samples)
}

// boundaryTimings sits on each limit, and a nanosecond to either side of it.
func boundaryTimings() []timings {
	all := []timings{
		{defaultLease, defaultRenew, defaultRetry},
		{0, 0, 0},
		{15, 10, 2},
		{-time.Second, -2 * time.Second, -3 * time.Second},
	}
	for _, step := range []time.Duration{-1, 0, 1} {
		all = append(all,
			timings{defaultRenew + step, defaultRenew, defaultRetry},
			timings{defaultLease, defaultLease + step, defaultRetry},
			timings{defaultLease, 2400*time.Millisecond + step, defaultRetry},
			timings{defaultLease, defaultRenew, defaultRenew*5/6 + step},
			timings{time.Second + step, 500 * time.Millisecond, 100 * time.Millisecond},
			timings{step, defaultRenew, defaultRetry},
			timings{defaultLease, step, defaultRetry},
			timings{defaultLease, defaultRenew, step},
		)
	}
	return all
}

// randomTimings puts each timing on, near or well clear of the limit that the one before sets.
func randomTimings(random *rand.Rand) timings {
	unit := pick(random, time.Millisecond, 100*time.Millisecond, time.Second, time.Second)
	amount := func() time.Duration { return time.Duration(1+random.IntN(60)) * unit }
	around := func(limit, fallback time.Duration) time.Duration {
		if random.IntN(2) == 0 {
			return limit + amount()
		}
		return pick(random, limit-1, limit, limit+1, limit+1, limit-amount(), fallback, fallback)
	}
	retry := around(0, defaultRetry)
	renew := around(retry*6/5, defaultRenew)
	return timings{around(renew, defaultLease), renew, retry}
}

// sample leaves out each timing that equals its default, so that lelint has to fill it in.
func (ts timings) sample() sample {
	var declarations, fields []string
	set := func(field, variable string, value, fallback time.Duration) {
		if value != fallback {
			declarations = append(declarations, variable+" := "+durationSource(value))
			fields = append(fields, field+": &"+variable+",")
		}
	}
	set("LeaseDuration", "lease", ts.lease, defaultLease)
	set("RenewDeadline", "renew", ts.renew, defaultRenew)
	set("RetryPeriod", "retry", ts.retry, defaultRetry)
	return sample{
		declarations: strings.Join(declarations, "; "),
		fields:       `LeaderElectionID: "operator", ` + strings.Join(fields, " "),
		fault:        ts.fault(),
	}
}

func (ts timings) fault() string {
	_, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock:          &resourcelock.LeaseLock{LockConfig: resourcelock.ResourceLockConfig{Identity: "candidate"}},
		LeaseDuration: ts.lease,
		RenewDeadline: ts.renew,
		RetryPeriod:   ts.retry,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(context.Context) {},
			OnStoppedLeading: func() {},
		},
	})
	switch {
	case err != nil:
		return err.Error()
	case ts.lease < time.Second:
		return "the lease is stored as 0 seconds, which the API server refuses"
	default:
		return ""
	}
}

// durationSource writes d as a person would, in the largest unit that is exact.
func durationSource(d time.Duration) string {
	switch {
	case d%time.Second == 0:
		return fmt.Sprintf("%d * time.Second", d/time.Second)
	case d%time.Millisecond == 0:
		return fmt.Sprintf("%d * time.Millisecond", d/time.Millisecond)
	default:
		return fmt.Sprintf("time.Duration(%d)", d)
	}
}
