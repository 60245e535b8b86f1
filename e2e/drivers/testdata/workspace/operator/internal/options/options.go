// Package options defines a flag, and imports no election library.
package options

import (
	"flag"
	"time"

	"example.com/common"
)

func LeaseDuration() *time.Duration {
	return flag.Duration("leader-elect-lease-duration", common.LeaseDuration, "How long a lease lasts.")
}
