// Package options defines the operator's leader election flags.
package options

import (
	"flag"
	"time"
)

const defaultLeaseDuration = 10 * time.Second

// Election holds the leader election settings.
type Election struct {
	Enabled       bool
	LeaseDuration time.Duration
}

// BindFlags registers a flag for each setting.
func (e *Election) BindFlags(flags *flag.FlagSet) {
	flags.BoolVar(&e.Enabled, "leader-elect", false,
		"Elect a leader, so that only one replica is active.")
	flags.DurationVar(&e.LeaseDuration, "leader-elect-lease-duration", defaultLeaseDuration,
		"How long a standby waits before it replaces a silent leader.")
}
