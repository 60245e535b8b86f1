package election

import (
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

// Jittered returns the bound that client-go requires the renew deadline to exceed.
func Jittered(retry time.Duration) time.Duration {
	return time.Duration(knowledge.JitterFactor * float64(retry))
}

// Workable reports whether client-go and the API server accept the timings.
func Workable(t knowledge.Timings) bool {
	return t.Retry > 0 && t.Lease >= time.Second && t.Lease > t.Renew && t.Renew > Jittered(t.Retry)
}

// Failover is what a set of timings means. Request latency is left out.
type Failover struct {
	// Expiry bounds the time without a leader after a crash, or a stop without release.
	Expiry time.Duration
	// Handover bounds it after a release.
	Handover time.Duration
	// Outage is the longest API outage that the leader survives.
	Outage       time.Duration
	WritesPerDay int64
}

// FailoverOf works out the figures for timings that are Workable. A standby
// polls at most a jittered period apart; it may see the last renewal that late,
// and its expiry that late again. An outage can start a period after the last renewal,
// and ends the term when the leader's attempts run out or the lease does.
func FailoverOf(t knowledge.Timings) Failover {
	poll := t.Retry + Jittered(t.Retry)
	attempts := (t.Renew + t.Retry - 1) / t.Retry
	return Failover{
		Expiry:       t.Lease + 2*poll,
		Handover:     poll,
		Outage:       max(min((attempts-1)*t.Retry, t.Lease-t.Retry), 0),
		WritesPerDay: int64(24 * time.Hour / t.Retry),
	}
}
