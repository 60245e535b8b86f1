package election

import (
	"testing"
	"time"

	"github.com/lelint/lelint/internal/knowledge"
)

func TestFailoverOfThePresets(t *testing.T) {
	for _, test := range []struct {
		lease, renew, retry      time.Duration
		expiry, handover, outage string
		writes                   int64
	}{
		{15, 10, 2, "23.8s", "4.4s", "8s", 43200},
		{15, 10, 5, "37s", "11s", "5s", 17280},
		{35, 30, 5, "57s", "11s", "25s", 17280},
		{60, 40, 10, "1m44s", "22s", "30s", 8640},
		{137, 107, 26, "4m11.4s", "57.2s", "1m44s", 3323},
		{270, 240, 60, "8m54s", "2m12s", "3m0s", 1440},
	} {
		timings := knowledge.Timings{Lease: test.lease * time.Second, Renew: test.renew * time.Second, Retry: test.retry * time.Second}
		got := FailoverOf(timings)
		if !Workable(timings) || got.Expiry.String() != test.expiry || got.Handover.String() != test.handover || got.Outage.String() != test.outage || got.WritesPerDay != test.writes {
			t.Errorf("%v: got %+v, want %+v", timings, got, test)
		}
	}
}
