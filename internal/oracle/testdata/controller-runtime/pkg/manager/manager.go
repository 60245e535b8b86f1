// Package manager is a stub whose New prints the options that it is given.
package manager

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"strconv"
	"time"
)

// Config stands in for client-go's rest.Config.
type Config struct{}

type Options struct {
	LeaderElection                bool
	LeaderElectionResourceLock    string
	LeaderElectionNamespace       string
	LeaderElectionID              string
	LeaderElectionReleaseOnCancel bool
	LeaseDuration                 *time.Duration
	RenewDeadline                 *time.Duration
	RetryPeriod                   *time.Duration
	HealthProbeBindAddress        string
}

type Manager interface {
	Start(context.Context) error
}

type idle struct{}

func (idle) Start(context.Context) error { return nil }

// New prints the place of its call and the settings, named as lelint explain names them.
func New(_ *Config, o Options) (Manager, error) {
	_, file, line, _ := runtime.Caller(1)
	text, err := json.Marshal(struct {
		File     string
		Line     int
		Settings map[string]string
	}{file, line, map[string]string{
		"enabled":           strconv.FormatBool(o.LeaderElection),
		"release_on_cancel": strconv.FormatBool(o.LeaderElectionReleaseOnCancel),
		"id":                o.LeaderElectionID,
		"namespace":         o.LeaderElectionNamespace,
		"lease_duration":    timing(o.LeaseDuration, 15*time.Second),
		"renew_deadline":    timing(o.RenewDeadline, 10*time.Second),
		"retry_period":      timing(o.RetryPeriod, 2*time.Second),
	}})
	fmt.Printf("\nmanager %s\n", text)
	return idle{}, err
}

func timing(given *time.Duration, fallback time.Duration) string {
	if given == nil {
		return fallback.String()
	}
	return given.String()
}
