package guarded

import (
	"fmt"
	"os"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

type settings struct{ Lease, Renew, Retry time.Duration }

func (s settings) elect() {
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: true, LeaseDuration: &s.Lease, RenewDeadline: &s.Renew, RetryPeriod: &s.Retry}))
}

func orDefault(d *time.Duration, fallback time.Duration) {
	if *d <= 0 {
		*d = fallback
	}
}

func DefaultedThroughAPointer() {
	var s settings
	orDefault(&s.Lease, time.Minute)
	orDefault(&s.Renew, 40*time.Second)
	orDefault(&s.Retry, 5*time.Second)
	s.elect()
}

func DefaultedAsAWhole() {
	var s settings
	if s == (settings{}) {
		s = settings{time.Minute, 40 * time.Second, 5 * time.Second}
	}
	s.elect()
}

func ScaledInALoop() {
	s := settings{60, 40, 5}
	for _, d := range []*time.Duration{&s.Lease, &s.Renew, &s.Retry} {
		*d *= time.Second
	}
	s.elect()
}

func FilledFromAMap() {
	var s settings
	for name, d := range map[string]*time.Duration{"LEASE": &s.Lease, "RENEW": &s.Renew, "RETRY": &s.Retry} {
		*d, _ = time.ParseDuration(os.Getenv(name))
	}
	s.elect()
}

func FilledByAGoroutine() {
	var s settings
	loaded := make(chan struct{})
	go func() {
		defer close(loaded)
		s = settings{time.Minute, 40 * time.Second, 5 * time.Second}
	}()
	<-loaded
	s.elect()
}

func Scanned() {
	var s settings
	_, err := fmt.Sscan(os.Getenv("TIMINGS"), &s.Lease, &s.Renew, &s.Retry)
	stub.Must(err)
	s.elect()
}

func load() (settings, error) {
	if _, err := os.Stat("shop.yaml"); err != nil {
		return settings{}, err
	}
	return settings{time.Minute, 40 * time.Second, 5 * time.Second}, nil
}

func ZeroOnlyWithAnError() error {
	s, err := load()
	if err != nil {
		return err
	}
	s.elect()
	return nil
}

func lookUp(name string) (time.Duration, bool) {
	d, err := time.ParseDuration(os.Getenv(name))
	if err != nil {
		return 0, false
	}
	return d, true
}

func ZeroOnlyWhenNotFound() {
	opts := ctrl.Options{LeaderElection: true}
	if lease, ok := lookUp("LEASE"); ok {
		opts.LeaseDuration = &lease
	}
	stub.Serve(ctrl.NewManager(stub.Config, opts))
}

func ZeroOnlyWithElectionOff() {
	var s settings
	elect := os.Getenv("HA") != ""
	if elect {
		s = settings{time.Minute, 40 * time.Second, 5 * time.Second}
	}
	stub.Serve(ctrl.NewManager(stub.Config, ctrl.Options{LeaderElection: elect, LeaseDuration: &s.Lease, RenewDeadline: &s.Renew, RetryPeriod: &s.Retry}))
}

func RoundTripThroughSeconds() {
	lease := time.Duration(time.Minute.Seconds()) * time.Second
	settings{lease, lease - 20*time.Second, (lease / 7).Truncate(time.Second)}.elect()
}
