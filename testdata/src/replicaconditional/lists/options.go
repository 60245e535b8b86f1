package lists

import (
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/stub"
)

type Option func(*ctrl.Options)

func WithLeaseDuration(lease time.Duration) Option {
	return func(opts *ctrl.Options) { opts.LeaseDuration = &lease }
}

func lockedAs(name string) Option {
	return func(opts *ctrl.Options) { opts.LeaderElectionID = name }
}

func elected() Option {
	return func(opts *ctrl.Options) { opts.LeaderElection = true }
}

func probedAt(address string) Option {
	return func(opts *ctrl.Options) { opts.HealthProbeBindAddress = address }
}

func applied(options []Option) (opts ctrl.Options) {
	for _, option := range options {
		option(&opts)
	}
	return opts
}

func OptionForAManager(replicas int) {
	options := []Option{elected(), lockedAs("shop")}
	if replicas > 1 {
		options = append(options, WithLeaseDuration(time.Minute)) // want "LeaseDuration is"
	}
	stub.Serve(ctrl.NewManager(stub.Config, applied(options)))
}

func OptionForTheCaller(replicas int, options []Option) []Option {
	if replicas > 1 {
		options = append(options, lockedAs("shop")) // want "LeaderElectionID is"
	}
	return options
}

func OptionOnBothSides(replicas int) {
	options := []Option{elected(), lockedAs("shop")}
	if replicas > 1 {
		options = append(options, WithLeaseDuration(time.Minute))
	} else {
		options = append(options, WithLeaseDuration(4*time.Minute))
	}
	stub.Serve(ctrl.NewManager(stub.Config, applied(options)))
}

func OptionGoesWithTheSwitch(replicas int) {
	var options []Option
	if replicas > 1 {
		options = append(options, elected(), lockedAs("shop"))
	}
	stub.Serve(ctrl.NewManager(stub.Config, applied(options)))
}

func UnrelatedOption(replicas int) {
	options := []Option{elected(), lockedAs("shop")}
	if replicas > 1 {
		options = append(options, probedAt(":8081"))
	}
	stub.Serve(ctrl.NewManager(stub.Config, applied(options)))
}
