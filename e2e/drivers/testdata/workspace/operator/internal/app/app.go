// Package app stands between the command and its flags, so that facts have to be passed on.
package app

import (
	"time"

	"example.com/operator/internal/options"
)

func LeaseFlag() *time.Duration { return options.LeaseDuration() }
