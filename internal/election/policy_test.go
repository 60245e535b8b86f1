package election

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

func inSeconds(lease, renew, retry time.Duration) knowledge.Timings {
	return knowledge.Timings{Lease: lease * time.Second, Renew: renew * time.Second, Retry: retry * time.Second}
}

func TestTheLeaseBoundsTheOutage(t *testing.T) {
	// The last attempt starts at 60s, but a standby may take over 32s into the outage.
	if got := FailoverOf(inSeconds(62, 61, 30)).Outage; got != 32*time.Second {
		t.Errorf("got %s", got)
	}
}

func TestNearest(t *testing.T) {
	for _, c := range []struct {
		policy      Policy
		today, want knowledge.Timings
	}{
		{Policy{MinOutage: time.Minute}, inSeconds(15, 10, 2), inSeconds(64, 62, 2)},
		{Policy{MinOutage: time.Minute}, inSeconds(120, 10, 5), inSeconds(120, 65, 5)},
		{Policy{MaxFailover: 20 * time.Second}, inSeconds(15, 10, 2), inSeconds(11, 9, 2)},
		{Policy{MinOutage: time.Minute, MaxFailover: 2 * time.Minute}, inSeconds(137, 107, 26), inSeconds(93, 87, 6)},
	} {
		if got, found := c.policy.Nearest(c.today); !found || got != c.want {
			t.Errorf("%+v from %+v: got %+v", c.policy, c.today, got)
		}
	}
}

func TestAdviceMeetsThePolicy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	upTo := func(seconds int) time.Duration { return time.Duration(1+random.IntN(2*seconds)) * time.Second / 2 }
	for range 2000 {
		policy := Policy{MinOutage: upTo(200), MaxFailover: upTo(400)}
		today := knowledge.Timings{Lease: upTo(300), Renew: upTo(200), Retry: upTo(60)}
		if _, isAccepted := policy.Nearest(knowledge.ManagerTimings()); !isAccepted || !Workable(today) {
			continue
		}
		if got, found := policy.Nearest(today); !found || !policy.Allows(got) || got.Lease%time.Second != 0 {
			t.Errorf("%+v from %+v: got %+v", policy, today, got)
		}
	}
}
